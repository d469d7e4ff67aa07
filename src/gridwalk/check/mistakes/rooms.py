"""How solutions to `rooms` go wrong."""

from gridwalk.check.mistakes.mistake import Mistake, prints
from gridwalk.model.moves import KING
from gridwalk.problems.rooms import count_rooms

MISTAKES = [Mistake("joins cells that meet only at a corner", [prints(count_rooms, KING)])]

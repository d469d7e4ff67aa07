"""All that a sample shows and a statement might promise. Only inputs that keep it all can accuse.

A wrong guess costs a little strength, and a missing one accuses a right program. So whatever
statements often promise is guessed, if the sample keeps it.
"""

from gridwalk.check.own.guesses import boards, numbers, places
from gridwalk.check.own.guesses.shown import Guess, Shown

# The names by which `--layout` settles them.
NAMES = (
    "size square numbers cells corners border counts regions order points route answers case paths"
)


def guesses_from(shown: Shown) -> list[Guess]:
    """Those that the sample keeps, in an order in which their repairs undo the least."""
    tried = [*numbers.of_shapes(shown), *numbers.of_order(shown)]
    tried += [*places.of_pairs(shown), *boards.of_counts(shown)]
    if shown.is_flat:
        tried += [*boards.of_amounts(shown), *boards.of_regions(shown), *boards.of_edges(shown)]
        tried += [*places.of_points(shown), *places.of_blocks(shown)]
    if shown.is_flat or shown.marks[1:]:
        tried += places.of_routes(shown)
    tried += [*numbers.of_budgets(shown), *boards.of_other_boards(shown)]
    kept = {each.code: each for each in tried if shown.keeps(each.promise)}
    return sorted(kept.values(), key=_lateness)


def _lateness(guess: Guess) -> tuple[bool, bool]:
    """A cell that only has to occur comes late, since another repair may have added it.

    A formula about counts has no repair, so it comes after all that change them.
    """
    return "count(" in guess.promise.text, " at least " in guess.promise.text

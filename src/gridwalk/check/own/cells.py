"""Works out what a board's cells may be, from those of the sample and the user's layout."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from gridwalk.check.own import alphabets
from gridwalk.check.own.alphabets import layout_error
from gridwalk.check.own.notation import number_from
from gridwalk.model.arrays import AnyArray
from gridwalk.model.words import quoted, visible
from gridwalk.problems import Board, Number, on_edges
from gridwalk.problems.declaration import INTEGER, Value

FLOORS = (".", "0")
_MOST_MARKS = 4
# A small sample may show only some of a set, and each of them only once.
_ARROW_SETS = ("UDLR", "^v<>")
_NEVER_MARKS = ".#01"


def board_like(
    seen: Sequence[AnyArray],
    sizes: Sequence[str | Number],
    separator: str,
    told: Mapping[str, str],
    name: str,
) -> Board:
    """`seen` has one board from each test, and `told` the items that the user gave."""
    counts = Counter(word for board in seen for word in board.ravel().tolist())
    marks = _marks(seen, counts) if seen[0].ndim > 1 else ()
    if "marks" in told:
        marks = alphabets.read("marks", told["marks"], separator)
    cells = _cells(counts, marks)
    if alphabets.NUMBER_RANGE.fullmatch(told.get("cells", "")):
        cells = number_from("cells", told["cells"]).span({})
    elif "cells" in told:
        cells = alphabets.read("cells", told["cells"], separator)
    if "marks" not in told:
        marks = tuple(mark for mark in marks if "cells" not in told or not _is_in(mark, cells))
    fixed = {"first": "", "last": "", "border": _border(seen)}
    fixed = {key: told.get(key, word) for key, word in fixed.items()}
    _check(cells, marks, separator, fixed)

    ends = [cells[0], cells[-1]] if isinstance(cells, range) else cells
    are_numbers = all(INTEGER.fullmatch(str(word)) for word in [*ends, *marks])
    if separator == '","':  # Quoted, in JSON.
        cells, separator, are_numbers = tuple(map(str, cells)), ",", False

    def value(word: str) -> Value:
        return int(word) if word and are_numbers else word

    # A border would make its wall look like the commonest cell.
    inside = Counter(w for board in seen for w in _inside(board)) if fixed["border"] else counts
    plainest = [] if isinstance(cells, range) else [*cells]
    plainest.sort(key=lambda word: (word != ".", word == "#", -inside[word]))
    return Board(
        *sizes,
        cells=cells if isinstance(cells, range) else [*map(value, cells)],
        marks=[*map(value, marks)],
        separator=separator,
        first=value(fixed["first"]),
        last=value(fixed["last"]),
        border=value(fixed["border"]),
        plainest=[*map(value, plainest)],
        name=name,
    )


def rim_word(seen: Sequence[AnyArray], doors: Sequence[Value] = ()) -> str:
    """What every board's whole rim is, but for `doors`, if it has an inside. Otherwise nothing."""
    if any(board.ndim != 2 or min(board.shape) < 3 for board in seen):
        return ""
    rim = {str(word) for board in seen for word in board[on_edges(board.shape)]}
    rim -= set(map(str, doors))
    is_plain = len({str(word) for board in seen for word in board.flat}) == 1
    return rim.pop() if len(rim) == 1 and not is_plain else ""


def _inside(board: AnyArray) -> list[str]:
    words: list[str] = board[..., 1:-1, 1:-1].ravel().tolist()
    return words


def _border(seen: Sequence[AnyArray]) -> str:
    """A rim of floor round a mostly empty board may well be chance."""
    if not (word := rim_word(seen)):
        return ""
    inside = [each for board in seen for each in _inside(board)]
    return "" if word in FLOORS and 2 * inside.count(word) > len(inside) else word


def _arrows(counts: Counter[str]) -> str:
    return next((each for each in _ARROW_SETS if len(set(each) & set(counts)) >= 3), "")


def _marks(seen: Sequence[AnyArray], counts: Counter[str]) -> tuple[str, ...]:
    once = [word for word in counts if all(np.count_nonzero(board == word) == 1 for board in seen)]
    marks = [word for word in once if word not in [*_NEVER_MARKS, *_arrows(counts)]]
    numbers = {int(word) for word in counts if INTEGER.fullmatch(word)}
    # Among costs or heights, a number that occurs once is chance. So is a letter among its like.
    others = set(counts) - set(marks)
    if not {"0", "1"} <= others <= {"-1", "0", "1"} or len(numbers) > 4:
        marks = [word for word in marks if not INTEGER.fullmatch(word)]
    for is_like in str.islower, str.isupper:
        if 2 * sum(counts[word] for word in counts if is_like(word)) > counts.total():
            marks = [word for word in marks if not is_like(word)] or marks
    is_lone_wall = len(counts) == 2 and not any(map(str.isalpha, marks))
    if is_lone_wall or len(marks) > _MOST_MARKS or len(marks) == len(counts):
        return ()
    return tuple(marks)


def _cells(counts: Counter[str], marks: Sequence[str]) -> range | tuple[str, ...]:
    cells = [word for word, _ in counts.most_common() if word not in marks]
    cells += [arrow for arrow in _arrows(counts) if arrow not in [*cells, *marks]]
    if not cells or not all(map(INTEGER.fullmatch, cells)):
        return tuple(cells)
    values = sorted(map(int, cells))
    # A few values, each used often, are codes, and those between them may mean nothing.
    are_codes = len(values) <= 4 and min(counts[word] for word in cells) >= 3
    if len(values) <= 2 or (are_codes and values[-1] - values[0] >= len(values)):
        return tuple(map(str, values))
    return range(values[0], values[-1] + 1)


def _is_in(word: str, cells: range | Sequence[str]) -> bool:
    if isinstance(cells, range):
        return bool(INTEGER.fullmatch(word)) and int(word) in cells
    return word in cells


def _check(
    cells: range | Sequence[str], marks: Sequence[str], separator: str, fixed: Mapping[str, str]
) -> None:
    """Refuses what no board could have."""
    if not cells:
        raise layout_error("cells must list at least one, as in cells=.# or cells=0..9")
    if all(str(each) in marks for each in cells):
        raise layout_error("some cell must not be a mark")
    if not separator and any(len(str(word)) != 1 for word in (cells[0], cells[-1])):
        raise layout_error("cells of more than one character need a separator, such as sep=space")
    for key, word in fixed.items():
        if word and not _is_in(word, cells) and (key == "border" or word not in marks):
            more = alphabets.written("marks", [*marks, word], separator)
            advice = (
                "add it to cells, or write border= with no value"
                if key == "border"
                else f"if it is only there, add marks={visible(more)}, or else add it to cells"
            )
            raise layout_error(f"{key} is {quoted(word)}, which is not among the cells: {advice}")

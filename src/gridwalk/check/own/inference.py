"""Works out a layout from one sample, and says where the sample leaves a doubt.

Every guess leans towards inputs that the statement allows, since an accusation on a forbidden input
is worse than a missed fault.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import count, permutations
from typing import NamedTuple

from gridwalk.check.own.layout import INTEGER, Board, Layout, Number, number
from gridwalk.check.own.reading import filled_lines, header_numbers, split_board
from gridwalk.formats.source import Source
from gridwalk.model.remedies import Option, Remedy

# Few statements stop short of this, for a side or for another number.
_USUAL_MOST = 10
_MOST_HEADER_LINES, _MOST_MARKS = 3, 4
# A small sample may show only some of a set, and each of them only once.
_ARROW_SETS = ("UDLR", "^v<>")
_NEVER_MARKS = ".#01"


class Inference(NamedTuple):
    layout: Layout
    doubts: list[str]


class _Split(NamedTuple):
    header: list[list[int]]
    board: Board
    separator: str
    # The name of each size, by its place among the header's numbers.
    sizes: dict[int, str]


def inferred(source: Source) -> Inference:
    lines = filled_lines(source)
    split = next(_with_a_header(lines), None) or _without_a_header(lines)
    if split is None:
        cause = "this is not a header of numbers and one board, so its layout cannot be worked out"
        sentence = "give {}, a program that prints one input when called with a seed and a size"
        raise source.error(cause, remedy=Remedy(sentence, Option("generator", "PROGRAM")))
    rows, cols = len(split.board), len(split.board[0])
    cells, marks = _cells_and_marks(split.board)
    sizes = None if split.header else (range(rows, rows + 1), range(cols, cols + 1))
    layout = Layout(_header(split), sizes, cells, marks, split.separator)
    return Inference(layout, list(_doubts(split, layout)))


def _boards(lines: list[str]) -> Iterator[tuple[Board, str]]:
    first = lines[0] if lines else ""
    gap = "\t" if "\t" in first else " "
    commas = [", " if ", " in first else ","] if "," in first else []
    for separator in ["", *commas, gap] if lines else []:
        if board := split_board(lines, separator):
            yield board, separator


def _with_a_header(lines: list[str]) -> Iterator[_Split]:
    """The likeliest first: two sizes before one."""
    for has_two_sizes in (True, False):
        for length in range(1, 2 if _heads_a_list(lines) else _MOST_HEADER_LINES + 1):
            header = header_numbers(lines[:length])
            for board, separator in _boards(lines[length:]) if header else ():
                assert header is not None
                values, shape = [n for line in header for n in line], (len(board), len(board[0]))
                if has_two_sizes:
                    places = _size_places(values, shape)
                    yield from (
                        _Split(header, board, separator, {r: "rows", c: "cols"}) for r, c in places
                    )
                elif shape[0] == shape[1] and shape[0] in values:
                    yield _Split(header, board, separator, {values.index(shape[0]): "side"})


def _size_places(values: list[int], shape: tuple[int, int]) -> list[tuple[int, int]]:
    """Sizes usually stand together, early, with the height first."""
    pairs = permutations(range(min(len(values), 12)), 2)
    places = [(r, c) for r, c in pairs if (values[r], values[c]) == shape]
    return sorted(places, key=lambda pair: (abs(pair[0] - pair[1]), min(pair), pair))


def _heads_a_list(lines: list[str]) -> bool:
    """Whether the first line counts the others, and they are alike, as a graph's edges are."""
    header, widths = header_numbers(lines[:1]), {len(line.split()) for line in lines[1:]}
    counts_the_rest = header and len(header[0]) <= 3 and len(lines) - 1 in header[0]
    return bool(counts_the_rest) and len(widths) == 1


def _without_a_header(lines: list[str]) -> _Split | None:
    boards = [each for each in _boards(lines) if len(each[0][0]) > 1]
    boards.sort(key=lambda each: "," not in each[1])
    if len(lines) < 2 or _heads_a_list(lines) or not boards:
        return None
    return _Split([], *boards[0], {})


def _header(split: _Split) -> tuple[tuple[Number, ...], ...]:
    places, names = count(), (f"k{index if index > 1 else ''}" for index in count(1))
    longest = max(_USUAL_MOST, len(split.board), len(split.board[0]))

    def described(value: int, place: int) -> Number:
        if place in split.sizes:
            return number(split.sizes[place], 1, longest)
        if place == 0 and split.header[0] == [1]:
            return number("tests", 1, 1)
        return number(next(names), min(value, 1), max(value, _USUAL_MOST))

    return tuple(tuple(described(value, next(places)) for value in line) for line in split.header)


def _cells_and_marks(board: Board) -> tuple[range | tuple[str, ...], tuple[str, ...]]:
    counts = Counter(word for row in board for word in row)
    arrows = next((each for each in _ARROW_SETS if len(set(each) & set(counts)) >= 3), "")
    once = [word for word, seen in counts.items() if seen == 1]
    marks = [word for word in once if word not in [*_NEVER_MARKS, *arrows]]
    numbers = {int(word) for word in counts if INTEGER.fullmatch(word)}
    # Among costs or heights, a number that occurs once is chance.
    others = set(counts) - set(marks)
    if not {"0", "1"} <= others <= {"-1", "0", "1"} or len(numbers) > 4:
        marks = [word for word in marks if not INTEGER.fullmatch(word)]
    is_lone_wall = len(counts) == 2 and not any(map(str.isalpha, marks))
    if is_lone_wall or len(marks) > _MOST_MARKS or len(marks) == len(counts):
        marks = []
    cells = [word for word, _ in counts.most_common() if word not in marks]
    cells += [arrow for arrow in arrows if arrow not in cells]
    if not all(map(INTEGER.fullmatch, cells)):
        return tuple(cells), tuple(marks)
    values = sorted(map(int, cells))
    # A few values, each used often, are codes, and those between them may mean nothing.
    are_codes = len(values) <= 4 and min(counts[word] for word in cells) >= 3
    if len(values) <= 2 or (are_codes and values[-1] - values[0] >= len(values)):
        return tuple(map(str, values)), tuple(marks)
    return range(values[0], values[-1] + 1), tuple(marks)


def _doubts(split: _Split, layout: Layout) -> Iterator[str]:
    values = [value for line in split.header for value in line]
    rows, cols = len(split.board), len(split.board[0])
    if not split.header:
        any_size = f"board=1..{rows}x1..{cols}"
        yield f"No header gives the size, so it is kept. If it can vary, write {any_size}."
    if rows == cols and len(split.sizes) == 2:
        yield "The board is square, so the sizes' order is a guess. If wrong, swap rows and cols."
    extras = [value for place, value in enumerate(values) if place not in split.sizes]
    if {rows, cols} & set(extras):
        yield "Another number equals a size, so the sizes' places in the header are a guess."
    if names := [each.name for each in layout.extras if each.least != each.most]:
        listed = ", ".join(names)
        yield f"The range of {listed} is a guess. For a position, write {names[0]}=1..rows."
    if marks := " ".join(layout.marks):
        yield f"Once in the sample, so taken to be on every board exactly once: {marks}"
    if len(layout.cells) == 1:
        yield "The sample shows one kind of ordinary cell. Add the others to cells."

"""Guesses about the cells that coordinates and marks name, and the routes between them."""

from collections.abc import Iterator
from itertools import combinations, product

from gridwalk.check.own.guesses.shown import Guess, Shown, guess
from gridwalk.problems import promises


def of_pairs(shown: Shown) -> Iterator[Guess]:
    """Cells that are named are seldom named twice."""
    lone: dict[str, str] = {}
    for each, level in shown.levels.items():
        for (a, b), (c, d) in combinations(pairs := shown.pairs_in(each), 2):
            apart = f"abs({a} - {c}) + abs({b} - {d})"
            rules = [f"{apart} == 1", f"{apart} > 0"] if each else [f"{apart} > 0"]
            yield from shown.strongest_formula("points", *rules, each=each)
        if len(pairs) == 1:
            lone[each] = ", ".join(pairs[0])
        for formula in filter(None, [", ".join(level.stored), lone.get(each)] if each else []):
            yield guess("points", promises.all_differ, {each: formula})
    for each in () if shown.board else filter(None, lone):
        # With no board, the cells are often walls, and the corners a route's ends.
        sides = ("side", "side") if "side" in shown.declared.numbers else ("rows", "cols")
        for first in {convention.first for convention in shown.conventions}:
            last = ", ".join(side if first else f"{side} - 1" for side in sides)
            for corner in f"{first}, {first}", last:
                yield guess("corners", promises.that, f"({lone[each]}) != ({corner})", each=each)
    if len(lone) > 1:
        yield guess("points", promises.all_differ, lone)


def of_points(shown: Shown) -> Iterator[Guess]:
    """The sample seldom tells how coordinates count, so this holds for every convention."""
    walls = [kind for kind in shown.kinds if str(kind) in ("#", "0", "-1")]
    kinds = [*shown.codes, *shown.marks]
    for each in shown.levels:
        for place in (place for pair in shown.pairs_in(each) for place in shown.places(pair)):
            exact = shown.strongest(shown.cell_guess("points", place, k, each) for k in kinds)
            avoided = ("board[{}, {}] != {!r}".format(*place, wall) for wall in walls)
            yield from exact or (guess("points", promises.that, f, each=each) for f in avoided)


def of_blocks(shown: Shown) -> Iterator[Guess]:
    """A pair may be no cell, but the size of a block that stands at another pair."""
    pairs = shown.pairs_in("")
    for (high, wide), pair in product(pairs[:1], pairs[1:] if pairs[2:] else ()):
        for (row, col), kind in product(shown.places(pair), shown.codes):
            block = f"board[{row} : {row} + {high}, {col} : {col} + {wide}]"
            formula = f"({block} == {kind!r}).sum() == {high} * {wide}"
            yield guess("points", promises.that, formula)


def of_routes(shown: Shown) -> Iterator[Guess]:
    pairs = shown.pairs_in("") if shown.is_flat else []
    choices = [[*shown.marks, *each] for each in zip(*map(shown.places, pairs), strict=True)]
    corners = [(1, 1), (-2, -2)] if shown.border else [(0, 0), (-1, -1)]
    choices = [
        named if named[1:] else [*named, *corners[: 2 - len(named)]]
        for named in (choices if pairs else [[*shown.marks]])
    ]
    if len(shown.marks) + len(pairs) == 1:  # From a start, all of a kind may be within reach.
        kinds = [kind for kind in shown.codes if str(kind) not in ("#", "1", shown.border)]
        choices += [[ends[0], kind] for ends in choices for kind in kinds]
    words = [each.name for each in shown.declared.boards if len(each.axes) == 1]
    for word in words if shown.is_flat else ():
        yield from (guess("route", promises.stays_inside, ends[0], word) for ends in choices)
    for ends in choices:
        floors = {".", *(shown.tests[0].board[e].item() if e in corners else e for e in ends)}
        for wall in (kind for kind in shown.codes if kind not in floors):
            yield from shown.strongest(
                guess("route", promises.joined, *ends, wall=wall, diagonals=diagonals)
                for diagonals in ((False, True) if shown.is_flat else (False,))
            )

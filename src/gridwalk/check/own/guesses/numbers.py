"""Guesses about sizes, and about the numbers that are not coordinates."""

from collections.abc import Iterator
from itertools import pairwise

from gridwalk.check.own.guesses.shown import Guess, Shown, guess
from gridwalk.check.own.notation import SIZES
from gridwalk.check.task import Doubt
from gridwalk.problems import Input, Number, promises
from gridwalk.problems.declaration import numbers_of

# Nearly every statement allows these sides, a number up to this, and a list this short.
_SAFE_SIDES, _SAFE_NUMBER, _SAFE_LENGTH = (3, 7), 2, 2


def safe_ranges(shown: Shown) -> dict[str, tuple[Doubt, Number]]:
    """The numbers whose safe range is narrower than the declared one."""
    found, declared = {}, shown.declared
    for name, number in declared.numbers.items():
        values = [declared.scope(test, {})[name] for test in shown.tests]
        if name in SIZES:
            # An even side needs room for a second one.
            least, most = _SAFE_SIDES[0], _SAFE_SIDES[1] + (name == "side")
        elif name in declared.sizes:
            least, most = _SAFE_LENGTH, _SAFE_SIDES[0] if name == "layers" else int(number.most)
        else:
            least, most = 1, _SAFE_NUMBER * (max(values) > 0)
        is_told = name in shown.told or name in shown.found.told.unstated_sizes
        if not is_told and not number.needs and number.least != number.most:
            found[name] = narrowed(number, min(*values, least), max(*values, most), declared)
    return {name: each for name, each in found.items() if each[1] != declared.numbers[name]}


def narrowed(number: Number, least: int, most: int, test: Input) -> tuple[Doubt, Number]:
    least, most = max(least, int(number.least)), min(most, int(number.most))
    name = "size" if number.name in (*SIZES, *test.sizes) else "numbers"
    doubt = Doubt(name, f"{number.name} is from {least} to {most}")
    return doubt, number._replace(least=least, most=most)


def of_shapes(shown: Shown) -> Iterator[Guess]:
    numbers, told = shown.declared.numbers, shown.told
    if "side" in numbers and "side" not in told and shown.board:
        powers = "rows in (4, 8, 16, 32)", "rows in (3, 9, 27) and rows > 3"
        rules = *powers, "rows % 2 == 0", "rows % 2 == 1"
        yield from shown.strongest(guess("size", promises.sides, rule) for rule in rules)
    elif shown.is_flat and not told & {*SIZES, "board"} and min(shown.tests[0].shape) > 1:
        yield guess("size", promises.sides, "rows % 2 == cols % 2 == 1")
    is_open = shown.found.is_order_open or shown.found.input.function or not shown.board
    if is_open and "rows" in numbers and not {"rows", "cols"} <= told:
        yield guess("square", promises.sides, "rows == cols")
    if "layers" in numbers and "layers" not in told:
        for side in "rows", "cols":
            yield guess("square", promises.that, f"len(board) == {side}")


def of_order(shown: Shown) -> Iterator[Guess]:
    """A number may stay below a size, or below another number."""
    sides = ["side"] if "side" in shown.declared.stored else ["rows", "cols"]
    for each, level in shown.levels.items():
        plain = [name for name in shown.plain(level) if name not in shown.told]
        for name in plain:
            for side in sides:
                below = f"{name} < {side}", f"{name} <= {side}"
                yield from shown.strongest_formula("numbers", *below, each=each)
            yield guess("numbers", promises.that, f"{name} <= {sides[0]} * {sides[-1]}", each=each)
        for a, b in [*pairwise(plain), *_ends_of_ranges(shown, each)]:
            yield from shown.strongest(
                guess("numbers", promises.in_order, a, b, is_strict=is_strict, each=each)
                for is_strict in ((a, b) not in shown.pairs, False)
            )


def _ends_of_ranges(shown: Shown, each: str) -> Iterator[tuple[str, str]]:
    """They come as `a b`, `top bottom left right`, or `top left bottom right`."""
    level = shown.levels[each]
    free = [name for name in shown.free(level) if name not in shown.told]
    for part in level.parts:
        line = [number.name for number in numbers_of(part) if number.name in free]
        if len(line) != 2 or len(free) == 2:
            yield from zip(line[::2], line[1::2], strict=False)
    if (half := len(free) // 2) > 1:
        yield from zip(free[-2 * half : -half], free[-half:], strict=True)
    for first, second in pairwise(shown.pairs_in(each)):
        yield from zip(first, second, strict=True)


def of_budgets(shown: Shown) -> Iterator[Guess]:
    """A number may count some cells, choose among them, or bound their values."""
    numbered = " + ".join(f"count({kind!r})" for kind in shown.numbered)
    for name in (n for n in shown.plain(shown.declared) if shown.board and n not in shown.told):
        if numbered:
            yield guess("numbers", promises.that, f"{name} == {numbered}")
        yield guess("numbers", promises.that, f"{name} > 1 and rows % {name} == cols % {name} == 0")
        for count in (f"count({kind!r})" for kind in shown.codes):
            rules = f"1 < {name} == {count}", f"{name} <= {count}"
            yield from shown.strongest_formula("numbers", *rules)
        are_numbers = shown.tests[0].board.dtype.kind == "i"
        if are_numbers and shown.keeps(promises.that(f"1 < board.max() == {name}")):
            yield guess("numbers", promises.that, f"board.max() <= {name}")

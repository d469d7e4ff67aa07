"""Chooses a reading of a sample that agrees with the items of a layout that the user gave."""

from itertools import accumulate, islice
from typing import Any, NamedTuple

from gridwalk.check.own import notation
from gridwalk.check.own.alphabets import layout_error
from gridwalk.check.own.calls import arguments_in, structure_of
from gridwalk.check.own.coordinates import Coordinates
from gridwalk.check.own.declaring import Choice, Declarer
from gridwalk.check.own.notation import Layout
from gridwalk.check.own.structure import Block, Sample, Structure, cells_in, separators_of
from gridwalk.model.errors import InputError
from gridwalk.model.remedies import Option, Remedy
from gridwalk.model.source import Source
from gridwalk.problems import Case, Input

_MOST_RIVALS = 6


class Inference(NamedTuple):
    input: Input
    sample: Case
    told: Layout
    coordinates: Coordinates
    # Whether the sample fits as well with its height and its width the other way round.
    is_order_open: bool
    text: Sample
    choice: Choice
    # How many structures the sample may have.
    rivals: int

    @property
    def broken_rule(self) -> str | None:
        """Why the sample is outside the layout, if the user has narrowed that so far."""
        return next(self.input.broken_rules(self.sample, {}), None)

    def again(self, **changes: Any) -> "Inference":
        return _inferred(self.text, self.told, self.choice._replace(**changes))


def inferred(source: Source, text: str = "") -> Inference:
    """`text` has the items that the user gave. The sample supplies all the others."""
    return _inferred(Sample(source), notation.parsed(text), Choice())


def _inferred(sample: Sample, told: Layout, choice: Choice) -> Inference:
    def inference(declarer: Declarer, is_order_open: bool, rivals: int) -> Inference:
        declared = declarer.declared()
        found = declared, declarer.sample(declared), told, declarer.coordinates
        return Inference(*found, is_order_open, sample, choice, rivals)

    source, arguments = sample.source, arguments_in(sample.source)
    found = [*filter(None, [structure_of(arguments)])] if arguments else sample.structures
    declarers = (Declarer(each, sample, told, choice) for each in found if _is_as_told(each, told))
    fitting = list(islice(declarers, _MOST_RIVALS))
    fitting[1:] = [
        each for each in fitting[1:] if each.is_a_grid and set(told.numbers) <= each.names
    ]
    guess = fitting[choice.rank] if fitting else None
    if told.is_sized and not arguments and not (guess and guess.header == [*told.numbers]):
        if whole := _under_the_header(sample, told):
            return inference(Declarer(whole, sample, told, choice, is_whole=True), False, 1)
        if guess is None or not set(told.numbers) <= guess.names:
            raise _misfit(source, told)
    if guess is None or not guess.is_a_grid:
        if found and told.names & {"sep", "width", "board"}:
            raise _misfit(source, told)
        cause = "its layout cannot be worked out, since it is not made of numbers and boards"
        sentence = "give {}, a program that prints one input when called with a seed and a size"
        raise source.error(cause, remedy=Remedy(sentence, Option("generator", "PROGRAM")))
    if unknown := set(told.numbers) - guess.names:
        raise layout_error(
            f"{min(unknown)} is not in the input, which is `{notation.in_words(guess.declared())}`."
            " The sizes are always called rows and cols, or side. To rename another number, write "
            f"the whole header. The other items are {', '.join(notation.KEYS)}"
        )
    order = [name for name in told.numbers if name in ("rows", "cols") and name in guess.header]
    is_swapped = choice.is_swapped
    if len(order) == 2 and not arguments:
        is_swapped = order != [name for name in guess.header if name in order]
    other = _with_sizes_swapped(guess.found, sample)
    if is_swapped and other is None and guess.declared().test.boards:
        raise _misfit(source, told)
    guess = Declarer(other, sample, told, choice) if is_swapped and other else guess
    return inference(guess, other is not None and len(order) < 2, 1 if order else len(fitting))


def _misfit(source: Source, told: Layout) -> InputError:
    header = " ".join(told.numbers)
    return source.error(f"this does not fit the layout{header and f', whose header is `{header}`'}")


def _is_as_told(found: Structure, told: Layout) -> bool:
    block = found.blocks[0]
    if "board" in told.items and max(block.axes) >= 0:
        return False
    if "width" in told.items and block.axes[-1] != -int(told.items["width"]):
        return False
    return told.separator is None or told.separator.strip() == block.separator.strip(' \t"')


def _with_sizes_swapped(found: Structure, sample: Sample) -> Structure | None:
    *_, rows, cols = -1, *next((b.axes for b in found.blocks if min(b.axes) >= 0), (-1,))
    swap = {rows: cols, cols: rows}
    pieces = tuple(
        each._replace(axes=tuple(swap.get(axis, axis) for axis in each.axes))
        if isinstance(each, Block)
        else each
        for each in found.pieces
    )
    return sample.matched(pieces, found.is_counted) if 0 <= rows != cols else None


def _under_the_header(sample: Sample, told: Layout) -> Structure | None:
    """The sample as one board under a header that the user wrote in full."""
    is_counted = next(iter(told.numbers), "") == "tests" and sample.lines[0].isdecimal()
    names, lines = [*told.numbers][is_counted:], sample.lines[is_counted:]
    widths = [len(line.split()) for line in lines[: len(names)]]
    if len(names) not in (ends := [0, *accumulate(widths)]) or len(lines) <= ends.index(len(names)):
        return None
    header, rest = widths[: (length := ends.index(len(names)))], lines[length:]
    for separator in separators_of(rest[0]):
        sizes = {"rows": -len(rest), "cols": -len(cells_in(rest[0], separator))}
        sizes |= {name: at for at, name in enumerate(names)}
        axes = tuple(sizes.get("side", sizes[name]) for name in ("rows", "cols"))
        found = sample.matched((*header, Block(axes, separator)), is_counted)
        if found and _is_as_told(found, told):
            return found
    return None

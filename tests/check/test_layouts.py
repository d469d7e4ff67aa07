"""A layout is worked out from a sample, written, corrected and read back."""

import pytest

from gridwalk import InputError
from gridwalk.check.own import notation
from gridwalk.check.own.inference import inferred
from gridwalk.check.own.reading import split_as
from gridwalk.formats.source import Source

SIZES = "rows=1..10 cols=1..10"


def source(text):
    return Source(text.replace("/", "\n"))


@pytest.mark.parametrize(
    ("sample", "layout", "doubt"),
    [
        ("2 3/1 -4 2/0 7 3", f"{SIZES} cells=-4..7 sep=space", None),
        ("2 3/192/345", f"{SIZES} cells=1..9", None),
        ("3 2/1 1 0/0 1 1", "cols=1..10 rows=1..10 cells=0,1 sep=space", None),
        ("3/.*./.../*..", "side=1..10 cells=.*", None),
        ("3/.*./.../...", "side=1..10 cells=.*", None),
        ("2 4/S..#/...G", f"{SIZES} cells=.# marks=SG", "exactly once: S G"),
        ("2 3 1/010/110", f"{SIZES} k=1..10 cells=01", "range of k"),
        ("2 3 3/UDL/RR*", f"{SIZES} k=1..10 cells=RUDL marks=*", "equals a size"),
        ("0/3 2/0 0 1/1 0 0", "k=0..10 / cols=1..10 rows=1..10 cells=0,1 sep=space", "range of k"),
        ("1/2 3/..#/#..", f"tests=1 / {SIZES} cells=.#", None),
        ("2 2/.#/#.", f"{SIZES} cells=.#", "square"),
        ("2 4/2 1 1 0/1 0 1 1", f"{SIZES} cells=0,1 marks=2 sep=space", "exactly once: 2"),
        ("3 4/0 9 9 1/1 0 9 1/0 0 1 1", f"{SIZES} cells=0,1,9 sep=space", None),
        ("2 3/1,2,3/4,5,6", f"{SIZES} cells=1..6 sep=comma", None),
        ("2 3/a\tb\ta/b\ta\ta", f"{SIZES} cells=a,b sep=tab", None),
        ("3 1/10/20/30", "rows=1..10 cols=1..10 cells=10..30 sep=space", None),
        ("2 12/" + "." * 11 + "#/" + "." * 12, "rows=1..12 cols=1..12 cells=.#", None),
        ("..x/x../...", "board=3x3 cells=.x", "board=1..3x1..3"),
        ("2 3/.../...", f"{SIZES} cells=.", "one kind"),
        ("\ufeff2 3 \r//  ..# \r/#..//", f"{SIZES} cells=.#", None),
    ],
)
def test_inference(sample, layout, doubt):
    found, doubts = inferred(source(sample))
    assert notation.written(found) == layout
    assert notation.parsed(layout) == found
    assert found.broken_rule(*split_as(found, source(sample))) is None
    assert doubt in " ".join(doubts) if doubt else not doubts


@pytest.mark.parametrize(
    "sample",
    [
        "8 8",
        "5/1 2 3 4 5",
        "4 3/1 2/2 3/3 4",
        "2 3/..#/#../1 1 2 3",
        "2/1 2/.#/2 2/../#.",
        "hello",
        "3 3/.../..",
    ],
)
def test_another_kind_of_input_is_pointed_to_a_generator(sample):
    with pytest.raises(InputError, match="generator"):
        inferred(source(sample))


def test_a_few_words_amend_the_assumed_layout():
    assumed, _ = inferred(source("2 3 1/S10/11G"))
    amended = notation.parsed("k=0..rows-1 marks= cells=01SG first=S", assumed)
    assert notation.written(amended) == f"{SIZES} k=0..rows-1 cells=01SG first=S"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rows=1..3 cells=.#", "rows and cols, or side"),
        ("side=1..3 board=2x2 cells=.", "in one way"),
        ("side=0..3 cells=.", "from 1 to 2,000"),
        ("side=1..999999999999 cells=.", "from 1 to 2,000"),
        ("side=1..rows cells=.", "bounded by numbers"),
        ("side=5..3 cells=.", "least first"),
        ("side=1-3 cells=.", "such as 1..10"),
        ("side=3", "at least one"),
        ("side=3 cells=1..20", "separator"),
        ("side=3 cells=. sep=pipe", "sep is one of"),
        ("side=3 cells=. first=S", "not among the cells"),
        ("side=3 side=4", "twice"),
        ("side=3 spaced", "NAME=VALUE"),
    ],
)
def test_a_bad_layout_names_its_fault(text, cause):
    with pytest.raises(InputError, match=cause):
        notation.check_whole(notation.parsed(text))

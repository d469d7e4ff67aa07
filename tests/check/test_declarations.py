"""Reading, writing, generating, shrinking and validating follow from one declaration."""

import json
import re
import subprocess
from itertools import islice
from random import Random

import pytest
from attempts import source
from inside import FunctionRunner, checked

from gridwalk import InputError
from gridwalk.check.own.reference import OwnTask
from gridwalk.check.task import Task
from gridwalk.model.source import Source
from gridwalk.packing.validators import input_validator
from gridwalk.problems import Board, Input, Number, Problem, Promise, Repeat, Tests
from gridwalk.problems.writing import described


class Volume(Problem):
    input = Input(
        [Number("cols", 2, 30), Number("rows", 2, 20), Number("layers", 1, 10)],
        Board("layers", "rows", "cols", cells=range(-1, 2), separator=" "),
    )
    promises = (Promise("some cell is 1", lambda case: (case.board == 1).any()),)

    def answer(self, case):
        return (case.board == 1).sum()


class Dungeons(Problem):
    input = Input(
        Tests(
            Number("t", 1, 20),
            [Number("L", 1, 9), Number("R", 1, 9), Number("C", 1, 9)],
            Board("L", "R", "C", cells=".#", marks="SE", layer_end="\n"),
            until="0 0 0",
        )
    )

    def answer(self, case):
        return case.where("#").sum()


class Cabbages(Problem):
    input = Input(
        Number("t", 1, 20),
        Tests(
            "t",
            [Number("M", 1, 50), Number("N", 1, 50), Number("K", 1, "M * N")],
            Repeat("cells", "K", [Number("x", 0, "M - 1"), Number("y", 0, "N - 1")], distinct=True),
        ),
    )

    def answer(self, case):
        return sum(cell.x > cell.y for cell in case.cells)


class Rectangles(Problem):
    input = Input(
        [Number("n", 1, 40), Number("k", 0, "min(2 * n, 30)")],
        Repeat("spans", "k", [Number("a", 0, "n - 1"), Number("b", "a + 1", "n")]),
    )

    def answer(self, case):
        return sum(span.b - span.a for span in case.spans)


class WordSearch(Problem):
    input = Input(
        Board(Number("m", 1, 6), Number("n", 1, 6), cells="ABab", separator=","),
        Board(Number("length", 1, 15), cells="ABab", name="word"),
        [Number("row", 0, "m - 1"), Number("col", 0, "n - 1")],
        function="exist",
    )

    def answer(self, case):
        return bool(case.board[case.row, case.col] in case.word)


class Heights(Problem):
    input = Input(
        Board(
            Number("m", 1, 300),
            Number("n", 1, "min(3000 // m, 300)"),
            cells=range(1, 10**6),
            separator=",",
        ),
        Number("k", 1, "m * n"),
        function="highest",
    )

    def answer(self, case):
        return case.board.max(axis=1)


KINDS = [Volume, Dungeons, Cabbages, Rectangles, WordSearch, Heights]


def read(kind, text):
    return Task(kind("p")).read(Source(text.replace("/", "\n")))


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_generated_is_valid_and_reads_back(kind):
    task = Task(problem := kind("p"))
    cases = [*task.fixed_tests, *islice(task.random_cases(Random(1)), 200)]
    assert len(set(cases)) > 100
    for case in cases:
        assert task.read(Source(problem.input_text(case))) == case
    sides = (problem.input.test.scope(test, {}) for case in task.fixed_tests for test in case.tests)
    assert max(each[name] for each in sides for name in problem.input.test.sides) == problem.largest
    assert Task(kind("p")).fixed_tests == task.fixed_tests


@pytest.mark.parametrize(
    ("kind", "text", "output"),
    [
        (Volume, "2 2 2/1 0/-1 0/0 1/1 1/", "4"),
        (Dungeons, "2 1 2/S#//#E//1 1 2/ES//0 0 0/", "2/0"),
        (Cabbages, "2/3 1 2/0 0/2 0/1 1 1/0 0/", "1/0"),
        (Rectangles, "5 0/", "0"),
        (WordSearch, '[["A","b"]]/"ab"/[0,1]/', "true"),
        (Heights, "[[1,20],[300,4]]/2/", "[20,300]"),
    ],
)
def test_a_typed_input(kind, text, output):
    problem, case = kind("p"), read(kind, text.replace(",", ", "))
    assert problem.input_text(case) == text.replace("/", "\n")
    assert "/".join(problem.solve(case)) == output
    assert list(described(problem.input))


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        (Volume, "2 2 1/1 0/2 0", "line 3, column 1: '2' is not a cell: use -1 to 1"),
        (Volume, "2 2 2/1 0/0 0/0 0", "missing rows"),
        (Volume, "2 2 1/0 0/0 0", "some cell is 1"),
        (Volume, "2 1 1/1 0", "rows is 1, but must be from 2 to 20"),
        (Dungeons, "1 1 2/SE", "its closing line, 0 0 0"),
        (Dungeons, "2 1 2/SE//S./0 0 0", "line 4, column 1: a second S"),
        (Cabbages, "1/2 2 1/2 0", "line 3, column 1: x must be from 0 to 1"),
        (Cabbages, "1/2 2 2/1 0/1 0", "the cells must all differ"),
        (Cabbages, "2/1 1 1/0 0", "ends before M"),
        (Cabbages, "1/1 1 1/0 0/7", "'7' follows the end"),
        (Rectangles, "5 1/3 3", "b must be from 4 to 5"),
        (WordSearch, '[["A"]]/"A"', "takes 3 arguments"),
        (WordSearch, '[["A"],["A","B"]]/"A"/[0,0]', "line 1: .* shape"),
        (WordSearch, '[["A"]/"A"/[0,0]', "line 1, column 7: this is not JSON"),
        (WordSearch, '[["Z"]]/"A"/[0,0]', "'Z' is not a cell"),
        (WordSearch, '[["A"]]/"A"/[0,1]', "col must be 0"),
        (Heights, "[[1.5]]/1", "'1.5' is not a cell"),
        (Heights, "[]/1", "shape"),
    ],
)
def test_a_bad_input_names_its_cause(kind, text, cause):
    with pytest.raises(InputError, match=cause):
        read(kind, text)


def mistaken(kind, is_wrong):
    """Right, but for the cases that `is_wrong` picks."""
    problem = kind("p")

    def program(given):
        case = Task(problem).read(Source(given))
        return "?" if is_wrong(case) else "\n".join(problem.solve(case))

    return problem.input_text(checked(Task(problem), program).failure.case).replace("\n", "/")


@pytest.mark.parametrize(
    ("kind", "is_wrong", "smallest"),
    [
        (Volume, lambda case: len(case.board) > 2, r"2 2 3/(0 0/|1 0/|0 1/){6}"),
        (Dungeons, lambda case: case.tests[1:], r"(\d \d \d/[SE/]+){2}0 0 0/"),
        (
            Cabbages,
            lambda case: any(c.x > 9 for t in case.tests for c in t.cells),
            "1/11 1 1/10 0/",
        ),
        (Rectangles, lambda case: any(s.b - s.a == 4 for s in case.spans), "4 1/0 4/"),
        (WordSearch, lambda case: case.col and "b" in case.word, r'\[\["A","A"]]/"b"/\[0,1]/'),
        (Heights, lambda case: case.board.max() > 1000, r"\[\[1\d\d\d]]/1/"),
    ],
)
def test_a_failure_is_shrunk(kind, is_wrong, smallest):
    assert re.fullmatch(smallest, mistaken(kind, is_wrong))


@pytest.mark.parametrize(
    ("kind", "bad"),
    [
        (Volume, ["2 2 1/1 0/2 0/", "2 2 2/1 0/0 0/", "2 1 1/1 0/"]),
        (Dungeons, ["1 1 2/SE//", "1 1 2/SE/0 0 0/", "1 1 2/SS//0 0 0/", "0 0 0/"]),
        (Cabbages, ["1/2 2 1/2 0/", "1/2 2 2/1 0/1 0/", "2/1 1 1/0 0/"]),
        (Rectangles, ["5 1/3 3/", "1 3/0 1/0 1/0 1/"]),
    ],
)
@pytest.mark.thorough
def test_a_packages_validator_agrees(kind, bad, tmp_path):
    problem, path = kind("p"), tmp_path / "validate.cpp"
    path.write_text(input_validator(problem, []))
    subprocess.run(["g++", "-o", tmp_path / "validate", *source(path)], check=True)

    def status(text):
        return subprocess.run([tmp_path / "validate"], input=text.encode()).returncode

    assert {status(problem.input_text(case)) for case in Task(problem).fixed_tests} == {42}
    assert {status(text.replace("/", "\n")) for text in bad} == {43}


class AnyCell(Problem):
    """Any of the board's cells is a right answer."""

    input = Input(
        Board(Number("n", 1, 4), Number("m", 1, 4), cells=range(9), separator=","),
        function="f",
    )

    def answer(self, case):
        return case.board[0, 0]

    def check(self, case, expected, actual):
        return None if int(actual[0]) in case.board else "no such cell"


def test_a_functions_own_check_gets_one_call_at_a_time():
    def last_cells(given, kept=0):
        cells = [json.loads(line)[-1][-1] for line in given.splitlines()]
        return "\n".join(str(cell + kept * at) for at, cell in enumerate(cells))

    task = Task(AnyCell("p"))
    assert checked(task, last_cells).verdict == "AC"
    assert checked(task, lambda given: last_cells(given, 9)).failure.cause.startswith("in call 2")


def test_calls_in_a_row_are_skipped_if_the_reference_refuses_one():
    task = OwnTask(AnyCell("p"), FunctionRunner(lambda given: 8 // json.loads(given)[0][0]))
    cases = [*map(task.problem.typed, ["[[1]]/[[2]]", "[[1]]/[[0]]"])]
    assert [*task.answers(cases)] == ["8\n4\n", None]

"""From a sample and a reference, no right program is accused, and wrong ones still are."""

import re
from collections import deque
from functools import cache
from types import SimpleNamespace

import pytest
from inside import FunctionRunner, checked

from gridwalk import InputError
from gridwalk.check.judge import Judge
from gridwalk.check.own.assumed import Assumed, Guessed
from gridwalk.check.own.inference import inferred
from gridwalk.check.own.sampled import Sampled
from gridwalk.check.report import describe_pass
from gridwalk.check.search import Finding, search, try_all_at_once
from gridwalk.model.source import Source
from gridwalk.running.runner import Run

SIDES = (0, 1), (1, 0), (0, -1), (-1, 0)


def task_for(sample, reference, layout="", expected=None):
    found = inferred(Source(sample.replace("/", "\n")), layout)
    task = Sampled(Guessed("p", found), FunctionRunner(reference), found)
    task.begin(expected and Source(expected))
    return task


def share_failed(task, program):
    trials = list(Judge(task, FunctionRunner(program)).try_each(task.answered_tests()))
    return sum(each.failed for each in trials) / len(trials)


def graded(task, program):
    judge, finding = Judge(task, FunctionRunner(program)), Finding()
    for trial in judge.try_each(task.answered_tests()):
        finding.note(trial)
    try_all_at_once(judge, finding)
    return finding.verdict


def parts(given):
    header, *rows = given.splitlines()
    return [*map(int, header.split())], [row.split() if " " in row else list(row) for row in rows]


def steps(board, start, goal, is_open, missing=-1, moves=SIDES):
    reached, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for to in ((here[0] + down, here[1] + right) for down, right in moves):
            is_inside = 0 <= to[0] < len(board) and 0 <= to[1] < len(board[0])
            if is_inside and to not in reached and is_open(board[to[0]][to[1]]):
                reached[to] = reached[here] + 1
                queue.append(to)
    return reached.get(goal, max(reached.values()) if missing == "farthest" else missing)


def maze(missing, moves=SIDES):
    def program(given):
        (rows, cols), board = parts(given)
        return steps(board, (0, 0), (rows - 1, cols - 1), "1".__eq__, missing, moves)

    return program


MAZE = "4 6/101111/101010/101011/111011"


@pytest.mark.parametrize("ours", [0, -1, 10**9, "farthest"])
@pytest.mark.thorough
def test_a_promised_route_accuses_nobody(ours):
    task = task_for(MAZE, maze(ours))
    for theirs in {0, -1, 987654321, "farthest"} - {ours}:
        found = checked(task, maze(theirs))
        assert found.verdict == "UNSURE"
        assert {each.name for each in found.doubts} <= {"route", "answers", "corners"}
        assert graded(task, maze(theirs)) == "AC"
    assert checked(task, maze(ours)).verdict == "AC"
    wrong = checked(task, maze(ours, SIDES[:3]))
    assert wrong.verdict == "WA"
    assert maze(None)(task.problem.input_text(wrong.failure.case)) is not None


def test_the_layout_settles_a_doubt_either_way():
    promised = task_for(MAZE, maze(-1), "promise=route,answers,corners")
    assert checked(promised, maze(0)).verdict == "AC"
    assert checked(task_for(MAZE, maze(-1), "allow=route,answers"), maze(0)).verdict == "WA"
    with pytest.raises(InputError, match="way is no promise"):
        task_for(MAZE, maze(-1), "promise=way")


def test_too_few_seconds_for_the_doubtful_inputs_are_reported_and_settle_nothing(monkeypatch):
    task, runs = task_for(MAZE, maze(-1)), []
    monkeypatch.setattr("gridwalk.check.search.time", SimpleNamespace(monotonic=runs.__len__))

    def found_in(extra):
        """A run takes a second. The program agrees on the first six doubtful inputs alone."""
        runs.clear()

        def program(given):
            runs.append(given)
            return maze(-1)(given) if len(runs) <= len(task.fixed_tests) + 6 else 777

        return search(Judge(task, FunctionRunner(program)), 0, len(task.fixed_tests) + extra)

    assert ((found := found_in(0)).verdict, found.is_complete) == ("AC", False)
    assert re.search(r"Incomplete: .* (\d+) of the \1 inputs", [*describe_pass(task, found)][1])
    assert (found_in(8).verdict, found_in(8).settled) == ("UNSURE", {frozenset()})


def test_a_validator_leaves_no_doubt():
    found = inferred(Source(MAZE.replace("/", "\n")))
    task = Sampled(Guessed("p", found), FunctionRunner(maze(-1)), found)
    task.validator = lambda given: None if given.split()[2][0] == "1" else "a wall"
    task.begin(None)
    assert checked(task, maze(0)).verdict == "WA"
    assert all(case.board[0, 0] == 1 for case in task.answered_tests())


def test_a_word_for_no_route_shows_that_none_is_promised():
    assert checked(task_for(MAZE, maze("IMPOSSIBLE")), maze(0)).verdict == "WA"


def test_an_answer_that_never_changes_is_no_promise():
    task = task_for(MAZE, lambda given: int(maze(0)(given) > 0))
    assert share_failed(task, lambda given: 1) > 0.3


def islands(given, by_lines, is_width_first=True):
    cols, rows = map(int, given.split()[:2][:: 1 if is_width_first else -1])
    words = given.split()[2:]
    board = parts(given)[1] if by_lines else [words[r * cols : (r + 1) * cols] for r in range(rows)]
    land = {(r, c) for r in range(rows) for c in range(cols) if board[r][c] == "1"}
    return sum((r, c + 1) in land for r, c in land) + sum((r + 1, c) in land for r, c in land)


@pytest.mark.parametrize("is_width_first", [False, True])
@pytest.mark.parametrize("by_lines", [False, True])
@pytest.mark.thorough
def test_the_reference_shows_the_order_of_a_square_samples_sizes(by_lines, is_width_first):
    sample = "4 4/1 0 0 1/1 0 1 1/0 0 0 0/1 1 0 1"
    task = task_for(sample, lambda given: islands(given, by_lines, is_width_first))
    assert checked(task, lambda given: islands(given, True, is_width_first)).verdict == "AC"
    assert checked(task, lambda given: islands(given, False, not is_width_first)).verdict == "WA"


@pytest.mark.parametrize("least", [3, 5])
def test_sides_may_start_above_one(least):
    def best_square(given, nothing):
        _, board = parts(given)
        sums = [
            sum(int(cell) for row in board[r : r + least] for cell in row[c : c + least])
            for r in range(len(board) - least + 1)
            for c in range(len(board[0]) - least + 1)
        ]
        return max(sums, default=nothing)

    task = task_for(
        "5 6" + "/1 5 2 8 3 9/4 4 7 6 1 2" * 2 + "/9 8 7 1 2 3", lambda g: best_square(g, 7)
    )
    found = checked(task, lambda given: best_square(given, 8))
    assert (found.verdict, found.doubts[0].name) == ("UNSURE", "size")
    assert graded(task, lambda given: best_square(given, 8)) == "AC"


@pytest.mark.parametrize(("first", "is_row_first"), [(0, True), (1, True), (1, False)])
@pytest.mark.thorough
def test_coordinates_stay_on_open_cells(first, is_row_first):
    def program(given, insists=False, moves=SIDES):
        (_, _, *numbers), board = parts(given)
        ends = [
            tuple(n - first for n in pair)[:: 1 if is_row_first else -1]
            for pair in (numbers[:2], numbers[2:])
        ]
        assert not insists or all(min(end) >= 0 and board[end[0]][end[1]] == "." for end in ends)
        return steps(board, *ends, ".".__eq__, moves=moves)

    task = task_for("5 6 1 1 4 4/....../..#.../.##.../#...../..#..#", program)
    assert checked(task, lambda given: program(given, insists=True)).verdict == "UNSURE"
    assert graded(task, lambda given: program(given, insists=True)) == "AC"
    assert checked(task, lambda given: program(given, moves=SIDES[:2])).verdict == "WA"


def test_small_letters_have_one_of_each_capital():
    task = task_for("3 8/Sabcdefg/abbchijk/aacElmno", lambda given: sum(map(ord, given)))
    for case in [*task.answered_tests(), *task.doubtful_tests]:
        assert case.where("S").sum() == case.where("E").sum() == 1


def downhill(given, moves=SIDES):
    (rows, cols), board = parts(given)

    @cache
    def ways(row, col):
        onward = [(row + down, col + right) for down, right in moves]
        inside = [(r, c) for r, c in onward if 0 <= r < rows and 0 <= c < cols]
        lower = [to for to in inside if int(board[to[0]][to[1]]) < int(board[row][col])]
        return 1 if (row, col) == (rows - 1, cols - 1) else sum(ways(*to) for to in lower)

    return ways(0, 0)


@pytest.mark.parametrize("layout", ["", "cells=1..10000"])
@pytest.mark.thorough
def test_downhill_paths_are_many_and_winding(layout):
    sample = "4 5/60 55 47 42 40/45 60 50 30 35/40 40 35 27 38/37 34 32 25 20"
    task = task_for(sample, downhill, layout)
    assert share_failed(task, lambda given: 0) > 0.9
    assert share_failed(task, lambda given: downhill(given, SIDES[:2])) > 0.5


def breaking(given, extra=0, shortcut=3):
    (rows, cols, most), board = parts(given)
    if most >= rows + cols - shortcut:
        return rows + cols - 2
    reached, queue = {(0, 0, 0): 0}, deque([(0, 0, 0)])
    while queue:
        row, col, broken = here = queue.popleft()
        if (row, col) == (rows - 1, cols - 1):
            return reached[here]
        for r, c in ((row + down, col + right) for down, right in SIDES):
            if 0 <= r < rows and 0 <= c < cols:
                to = r, c, broken + int(board[r][c])
                if to[2] <= most + extra and to not in reached:
                    reached[to] = reached[here] + 1
                    queue.append(to)
    return -1


@pytest.mark.parametrize("bug", [{"extra": 1}, {"shortcut": 4}])
@pytest.mark.parametrize(
    "sample", ["5 3 1/0 0 0/1 1 0/0 0 0/0 1 1/0 0 0", "3 4 1/0 1 0 0/1 1 1 0/0 0 0 0"]
)
def test_a_budget_is_tried_where_it_binds(sample, bug):
    assert breaking("2 3 1\n0 1 1\n1 1 0") != breaking("2 3 1\n0 1 1\n1 1 0", **bug)
    task = task_for(sample, breaking)
    assert graded(task, lambda given: breaking(given, **bug)) == "WA"
    assert graded(task, breaking) == "AC"


def test_a_leading_one_counts_the_tests_if_the_reference_says_so():
    def walls(given, keeps=False):
        lines, counts = given.splitlines()[1:], []
        while lines:
            rows = int(lines[0].split()[0])
            counts.append("".join(lines[: rows + 1]).count("#") + keeps * sum(counts))
            lines = lines[rows + 1 :]
        return "\n".join(map(str, counts))

    task = task_for("1/3 4/..#./#.../.#.#", walls)
    assert "keeps state" in checked(task, lambda given: walls(given, keeps=True)).diagnosis


def test_the_reference_shows_that_a_third_number_counts_layers():
    def ripe(given):
        cols, rows, layers, *cells = map(int, given.split())
        return sum(cells[at] * (at + 1) for at in range(cols * rows * layers))

    task = task_for("5 3 1/0 -1 0 0 0/-1 -1 0 1 1/0 0 0 1 1", ripe)
    assert max(len(case.board) for case in task.answered_tests() if case.board.ndim == 3) > 1


def test_a_reference_that_reads_more_than_was_guessed_is_an_error():
    def reads_on(given):
        rows, _, more, *cells = given.split()
        return "".join(cells[: int(rows) * int(more) ** 2 // 9]).count("#") + int(more)

    with pytest.raises(InputError, match="the reference reads more"):
        task_for(
            "2 4 3/..#./#..#",
            lambda given: reads_on(given) + 9 * len(given.split()[5:8]) * (given[0] != "2"),
        )


@pytest.mark.thorough
def test_letter_case_and_rounding_accuse_nobody():
    def mean(given, form="Mean {:.6f}"):
        cells = [*map(int, given.split()[2:])]
        return form.format(sum(cells) / len(cells))

    task = task_for("2 3/1 5 2/8 3 1", mean)
    assert checked(task, lambda given: mean(given, "Mean {}")).verdict == "AC"
    assert checked(task, lambda given: mean(given, "Mean {:.1f}")).verdict == "WA"
    found = checked(task, lambda given: mean(given, "MEAN {:.6f}"))
    assert (found.verdict, found.doubts[0].name) == ("UNSURE", "case")


def test_the_reference_must_print_the_samples_own_output():
    assert task_for(MAZE, maze(0), expected="14\n").samples
    with pytest.raises(InputError, match="does not print this: word 1 is '14', not '15'"):
        task_for(MAZE, maze(0), expected="15\n")
    with pytest.raises(InputError, match="prints nothing"):
        task_for(MAZE, lambda given: "")


@pytest.mark.thorough
def test_a_slow_program_is_accused_only_on_a_size_that_is_sure():
    class Slow(FunctionRunner):
        def run(self, given, *rest):
            return (
                Run("TLE", "slow")
                if len(given) > self.function
                else Run(stdout=str(maze(0)(given)))
            )

    def verdict(most, layout=""):
        return search(Judge(task_for(MAZE, maze(0), layout), Slow(most)), 0, None).verdict

    assert (verdict(20), verdict(45), verdict(45, "rows=3..9 cols=3..9")) == (
        "TLE",
        "UNSURE",
        "TLE",
    )


def between_marks(missing):
    def program(given):
        board = parts(given)[1]
        found = {cell: (r, c) for r, row in enumerate(board) for c, cell in enumerate(row)}
        return steps(board, found["S"], found["G"], "#".__ne__, missing)

    return program


def test_marks_off_the_corners_stay_joined():
    task = task_for("4 5/.S.#./.#.../.#.#./..#G.", between_marks("farthest"))
    assert checked(task, between_marks(-1)).verdict == "UNSURE"
    assert len(task.answered_tests()) > 50


def test_a_listed_wall_is_never_on_an_end():
    def walls(given, insists=False):
        (rows, cols, _), cells = parts(given)
        assert not insists or not {("1", "1"), (str(rows), str(cols))} & {*map(tuple, cells)}
        return rows * cols - len(cells)

    assert graded(task_for("3 4 2/2 2/1 4", walls), lambda given: walls(given, True)) == "AC"


def test_a_reference_may_read_whatever_comes():
    def tallest(given):
        return max(map(int, given.split()[2:])) + ("".join(given.split()[2:]).count("9") > 4)

    assert checked(task_for("2 3/1 9 2/3 4 1", tallest), tallest).verdict == "AC"


def test_moves_stay_on_the_board():
    def walked(given, insists=False):
        *lines, moves = given.split()[2:]
        row, col = divmod("".join(lines).index("S"), len(lines[0]))
        for down, right in (SIDES["RDLU".index(move)] for move in moves):
            row, col = row + down, col + right
            assert not insists or (0 <= row < len(lines) and 0 <= col < len(lines[0]))
        return f"{row + 10} {col + 10}"

    task = task_for("3 4/S.*./.*../*..*/RRDLLDRU", walked)
    assert graded(task, lambda given: walked(given, insists=True)) == "AC"


def test_the_marks_of_a_volume_stay_joined():
    found = inferred(Source("2 3 4\nS...\n.##.\n....\n\n####\n##..\n###E\nRRD\n"))
    assert "a route with no # joins S and E" in [d.promise for d in Assumed("p", found).doubts]


def test_a_reference_that_mostly_prints_nothing_shows_an_unknown_promise():
    def cross(given):
        return len(given) if "#.#" in given and given.count("#") % 4 == 1 else ""

    with pytest.raises(InputError, match="no ordinary answer to most inputs"):
        task_for("3 4/#.#./.#../#.#.", cross).answered_tests()


def test_a_second_board_keeps_its_kinds_of_cell():
    task = task_for("3 4/9 4 7 1/2 8 5 6/3 3 9 2/1 0 0 0/0 0 0 0/0 0 0 1", lambda given: len(given))
    assert all(case.board2.any() for case in task.answered_tests())

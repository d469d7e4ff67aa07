"""Right programs pass, in any language, however they end their lines."""

import pytest
from attempts import NAMES, PROGRAMS, prints, python, source, valid_case

from gridwalk.catalogue import problem_named
from gridwalk.check.task import Task

pytestmark = pytest.mark.usefixtures("unconfined")

# Most of the others have boards of a million cells.
QUICK = "coin", "maze", "knight", "pyramid", "city", "knight-tour"
LABYRINTH = "2 3\nA..\n#.B\n"
MONSTERS = "3 5\n#.###\n.A..M\n#####\n"


def assert_passes_the_whole_core(name, facts):
    assert (facts["verdict"], facts["complete"]) == ("AC", True)
    assert facts["cases"] == len(Task(problem_named(name)).fixed_tests)


@pytest.mark.parametrize(
    "name",
    [
        "maze",
        "labyrinth",
        *(
            pytest.param(name, marks=pytest.mark.trial)
            for name in ("coin", "city", "grid-paths", "knight-tour")
        ),
    ],
)
@pytest.mark.thorough
def test_python_passes(check, name):
    assert_passes_the_whole_core(name, check(name, python(name, "correct"), "--time-limit", 99))


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.thorough] * (n not in QUICK)) for n in NAMES]
)
def test_the_packaged_solution_passes(check, name):
    assert_passes_the_whole_core(name, check(name, source(problem_named(name).solution)))


@pytest.mark.trial
def test_an_escape_need_not_be_the_shortest(check):
    facts = check("monsters", python("monsters", "farthest_exit"), "--time-limit", 99)
    assert_passes_the_whole_core("monsters", facts)


@pytest.mark.parametrize(
    ("output", "fault"),
    [
        ("YES\n1\nU\n", None),
        ("YES 1 L", None),
        ("YES\n3\nLRU\n", None),
        ("YES\n3\nRLU\n", None),
        ("YES\n5\nRRLLU\n", "a monster can be at (1, 3) by move 2"),
        ("YES\n5\nLRLRU\n", "a monster can be at (1, 1) by move 4"),
        ("YES\n0\n", "not on the border"),
        ("YES\n2\nLL\n", "off the map"),
        ("YES\n1\nD\n", "a wall"),
        ("YES\n2\nU\n", "1 letter, not '2'"),
        ("YES\n1\nu\n", "not L, R, U or D"),
        ("YES\n1\nU\nU\n", "goes on"),
        ("YES\n", "too early"),
        ("NO\n", "not 'YES'"),
        ("YES\n17\n" + "UD" * 8 + "U", "more moves than"),
    ],
)
def test_an_escape_is_replayed(output, fault):
    case, lines = valid_case("monsters", MONSTERS), output.strip().split("\n")
    said = problem_named("monsters").check(case, ["YES"], lines)
    assert said is None if fault is None else fault in said


@pytest.mark.parametrize(("name", "inputs"), [("knight", 81), ("pyramid", 11)])
def test_few_inputs_are_all_tried(report, name, inputs):
    status, out, err = report(name, python(name, "correct"))
    assert (status, err) == (0, "")
    assert f"all {inputs} inputs" in out


@pytest.mark.parametrize(
    ("name", "file"),
    [("wall-break", "wall_break.cpp"), ("maze", "Maze.java"), ("city", "city.cjs")],
)
@pytest.mark.thorough
def test_other_languages_pass_and_no_proof_is_claimed(report, name, file):
    status, out, _ = report(name, source(PROGRAMS / file))
    assert status == 0
    assert (
        f"{len(Task(problem_named(name)).fixed_tests)} cases passed. That is evidence, not proof."
        in out
    )
    assert f"Never tested: {problem_named(name).untested}." in out


def test_stripped_padding_is_only_a_warning(report):
    status, _, err = report("pyramid", python("pyramid", "stripped"))
    assert status == 0
    assert "strips the spaces" in err


@pytest.mark.parametrize("output", ["YES\n3\nRRD\n", "YES\n3\nRDR", "YES \r\n3\t\r\nRDR\r\n\r\n"])
def test_any_shortest_path_and_any_line_end_is_accepted(check, given, output):
    assert check("labyrinth", prints(output), *given(LABYRINTH))["verdict"] == "AC"


@pytest.mark.parametrize(
    "output",
    [
        "YES\n3\nDRR\n",
        "YES\n3\nRRR\n",
        "YES\n3\nRRL\n",
        "YES\n3\nrrd\n",
        "YES\n3\nRRDLR\n",
        "YES\n5\nRRDLR\n",
        "YES\n3\n",
        "YES\n3\nRRD\nRRD\n",
        "\nYES\n3\nRRD\n",
        "NO\n",
    ],
)
def test_any_other_path_is_refused(check, given, output):
    assert check("labyrinth", prints(output), *given(LABYRINTH))["verdict"] == "WA"

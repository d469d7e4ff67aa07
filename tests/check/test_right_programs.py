"""Right programs pass, in any language, however they end their lines."""

import pytest
from attempts import prints, python

LABYRINTH = "2 3\nA..\n#.B\n"


@pytest.mark.parametrize("name", ["coin", "maze", "city", "labyrinth", "grid-paths"])
def test_python_passes(check, name):
    facts = check(name, python(name, "correct"), "--seconds", 1.5)
    assert facts["verdict"] == "AC"
    assert facts["cases"] > 0


@pytest.mark.parametrize(("name", "inputs"), [("knight", 81), ("pyramid", 11)])
def test_few_inputs_are_all_tried(report, name, inputs):
    status, out, err = report(name, python(name, "correct"))
    assert (status, err) == (0, "")
    assert f"all {inputs} inputs" in out


@pytest.mark.parametrize(
    ("name", "source"),
    [("wall-break", "wall_break.cpp"), ("maze", "Maze.java"), ("city", "city.cjs")],
)
def test_other_languages_pass_and_no_proof_is_claimed(report, built, name, source):
    status, out, _ = report(name, built(source), "--seconds", 2)
    assert status == 0
    assert "passed. That is evidence, not proof." in out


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

"""Problem files, drafts, folders of tests, packages, validators and checkers."""

import json
import shlex
from pathlib import Path

import pytest

from gridwalk.check.own import folders

COUNT = "import sys\nwords = sys.stdin.read().split()\nprint(''.join(words[2:]).count('#'))\n"
WALLS = """import gridwalk.problems as gp


class Walls(gp.Problem):
    input = gp.Input(
        [gp.Number("n", 1, 6), gp.Number("m", 1, 6)],
        gp.Board("n", "m", cells=".#"),
    )
    promises = (gp.promises.cell((0, 0), "."),)
    samples = ("2 3/..#/#..",)

    def answer(self, case):
        return case.where("#").sum()
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, unconfined):
    monkeypatch.chdir(tmp_path)
    save({"count.py": COUNT, "walls.py": WALLS, "walls.in": "3 4\n..#.\n#..#\n#...\n"})
    save({"narrow.py": COUNT.replace("words[2:]", "w[:2] for w in words[2:]")})


def save(texts):
    for name, text in texts.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.fixture
def run(gridwalk):
    return lambda words: gridwalk(*shlex.split(words))


@pytest.fixture
def facts(run):
    return lambda words: json.loads(run(f"{words} --json").out)


def test_a_problem_file_is_checked_and_its_promises_are_certain(facts):
    save({"relies.py": COUNT + "assert words[2][0] == '.'"})
    assert facts("check walls.py relies.py")["verdict"] == "AC"
    found = facts("check walls.py narrow.py")
    assert (found["verdict"], found["input"]) == ("WA", "1 3\n..#\n")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("cells=", "cells", 7, "SyntaxError"),
        ("gp.Board", "gp.Bored", 7, "Bored"),
        ("cells=", "cell=", 7, "unexpected keyword"),
        ('Board("n", "m"', 'Board("n", "w"', 5, "the size 'w' is no number"),
        ('"m", 1, 6', '"m", 1, "2 * k"', 5, "name 'k' is not defined"),
        ('"m", 1, 6', '"m", 6, 1', 5, "from 6 down to 1"),
        ('cells=".#"', "cells=range(100)", 5, "need a separator"),
        ("input =", "inputs =", 5, "Did you mean `input`"),
        ("promises =", "promise =", 9, "Did you mean `promises`"),
        ('"."),)', '"."))', 9, "a list of gp.Promise"),
        ('#..",)', '#..")', 10, "a list of texts"),
        ("..#/#..", "..#/#.", 10, "a missing cell"),
        ("..#/#..", "#.#/#..", 10, "the top-left cell is ."),
        ("return case.where", "return case.were", 13, "no value called were"),
        ('return case.where("#").sum()', 'print(case.where("#").sum())', 12, "must return"),
        ("(self, case)", "(case)", 12, "def answer(self, case)"),
        ('cell((0, 0), ".")', 'that("k < 3")', 9, "name 'k' is not defined"),
        ("cell((0, 0)", "cell((5, 5)", 9, "IndexError"),
        ("    samples", "    tolerance = '1e-6'\n    samples", 10, "must be a number"),
        ("    def", "    check = lambda self, case, a, b: a == b\n    def", 12, "return None"),
        ("def answer", "def reply", 4, "needs a method `answer"),
        ('.sum()', ".sum() + 1 // (case.area != 35)", 13, "ZeroDivisionError"),
        ('gp.promises.cell((0, 0), ".")', 'gp.Promise("x", lambda case: case.k)', 9, "called k"),
    ],
)  # fmt: skip
def test_a_mistake_in_a_problem_file_is_named_at_its_line(run, old, new, line, cause):
    assert old in WALLS
    save({"walls.py": WALLS.replace(old, new).replace("!= 35", "!= 36")})
    status, _, err = run("check walls.py count.py")
    assert (status, f"walls.py, line {line}: " in err, cause in err) == (2, True, True), err


@pytest.mark.thorough
@pytest.mark.parametrize(
    "sample",
    [
        "3 4\n..#.\n#..#\n#...\n",
        "2\n2 3\n..#\n#..\n1 2\n.#\n",
        "3 4\n..#.\n#..#\n#...\n2\n1 1\n3 2\n",
    ],
)
def test_a_draft_works_at_once(run, facts, short_core, sample):
    save({"walls.in": sample, "all.py": COUNT.replace("[2:]", "")})
    save({"mine.py": run("draft walls.in --reference all.py").out})
    assert "gp.promises.cell((0, 0), '.')" in Path("mine.py").read_text()
    assert facts("check mine.py all.py")["verdict"] == "AC"
    assert facts("check mine.py narrow.py")["verdict"] == "WA"


def test_a_draft_with_no_reference_says_where_to_write_the_answer(run, facts):
    text = run("draft walls.in").out
    save({"mine.py": text})
    status, _, err = run("check mine.py count.py")
    assert (status, f"line {len(text.splitlines())}: " in err) == (2, True)
    save({"mine.py": text[: text.index("raise")] + "return case.where('#').sum()"})
    assert facts("check mine.py narrow.py")["verdict"] == "WA"


TESTS = {
    "tests/1.in": "1 2\n.#\n",
    "tests/1.out": "1\n",
    "tests/small-30/1.in": b"\xef\xbb\xbf2 2\r\n.#\r\n##\r\n",
    "tests/small-30/1.ans": "3\r\n".encode("utf-16"),
    "tests/large-70/1.in": "1 2\n..",
    "tests/large-70/1.out": "0",
    "tests/large-70/2.in": "1 9\n.#######.\n",
    "tests/large-70/2.out": "7\n",
    "tests/large-70/._2.in": b"\0\5\26\7",
}


@pytest.mark.parametrize("problem", ["tests", "unzipped", "walls.py --tests tests"])
def test_groups_are_weighted_and_passed_whole(run, facts, problem):
    save({f"unzipped/{name}": text for name, text in TESTS.items()})
    save({**TESTS, "class/ana.py": COUNT, "class/bo.py": Path("narrow.py").read_text()})
    results = facts(f"grade {problem} class")["results"]
    assert [(each["verdict"], each["score"]) for each in results] == [("AC", 100), ("WA", 30)]


@pytest.mark.parametrize(
    ("names", "weights"),
    [
        ("subtask1 subtask2 subtask3", [1, 1, 1]),
        ("examples group0 group1", [1, 1, 1]),
        ("easy-1 hard-2", [1, 2]),
        ("main pretests-0", [1, 0]),
        ("part-2 part-3", [2, 3]),
    ],
)
def test_a_number_that_only_counts_the_groups_is_no_weight(run, names, weights):
    for size, name in enumerate(names.split(), 1):
        save({f"tests/{name}/1.in": "#" * size, f"tests/{name}/1.out": str(size)})
    assert run("pack tests again").status == 0
    for folder in "tests", "again":
        assert [test.weight for test in folders.tests_in(Path(folder)) if test.group] == weights


def test_a_folder_needs_no_reference(run, facts):
    save(TESTS)
    assert facts("check tests count.py")["cases"] == 4
    assert "Found at the test large-70/2.in" in run("check tests narrow.py").out
    assert run("pack tests again").status == 0
    assert sorted(path.parent.name for path in Path("again").rglob("*.in")) == [
        *("again", "large-70", "large-70", "small-30")
    ]
    assert not Path("again/checker.cpp").exists()
    assert run("pack tests secret --format kattis").status == 0
    assert not Path("secret/data/sample").exists()
    assert "give --reference" in run("generate tests").err


@pytest.mark.parametrize(
    ("changes", "words", "cause"),
    [
        ({"tests/1.out": "5"}, "walls.py --tests tests", "1.in: the problem's answer does"),
        ({"tests/9.in": "1 1\n."}, "tests", "9.in: this test has no .out or .ans"),
        ({"tests/1.in": "1 2\n.x"}, "walls.py --tests tests", "line 2, column 2: 'x' is not"),
        ({"empty/a.txt": "1"}, "empty", "there is no test here"),
        ({"no.py": "exit(43)"}, "tests --validator no.py", "the validator refuses this test"),
        ({"no.py": "print('ok')"}, "tests --checker no.py", "must exit with 42 or 43"),
        ({"walls.out": "5"}, "walls.in --reference count.py", "walls.out: the reference does not"),
        ({"quiet.py": "input()"}, "walls.in --reference quiet.py", "prints nothing"),
    ],
)  # fmt: skip
def test_files_that_disagree_are_refused(run, changes, words, cause):
    save({**TESTS, **changes})
    status, _, err = run(f"check {words} count.py")
    assert (status, cause in err) == (2, True), err


AT_LEAST = """import sys
is_right = int(input()) >= int(open(sys.argv[2]).read())
open(sys.argv[3] + "judgemessage.txt", "w").write("too few")
sys.exit(42 if is_right else 43)
"""


def test_a_checker_is_called_as_on_kattis_and_goes_into_a_package(run, facts):
    save({**TESTS, "at_least.py": AT_LEAST, "many.py": "print(99)"})
    assert facts("check tests many.py --checker at_least.py")["verdict"] == "AC"
    assert "too few" in facts("check tests narrow.py --checker at_least.py")["cause"]
    assert run("pack tests package --format kattis --checker at_least.py").status == 0
    assert facts("check package many.py")["verdict"] == "AC"
    save({"class/bo.py": Path("narrow.py").read_text()})
    assert facts("grade package class")["results"][0]["score"] == 30


def test_a_package_gives_its_limits_and_how_to_compare(run, facts):
    save({"p/data/sample/1.in": "1", "p/data/sample/1.ans": "Half 0.5"})
    save({"p/problem.yaml": "validator_flags: float_tolerance 1e-3\nlimits: {time_limit: 7}"})
    save({"near.py": "print('half', 0.5004)", "far.py": "print('Half', 0.502)"})
    assert "Limits: 23 s" in run("check p near.py").out
    assert [facts(f"check p {name}.py")["verdict"] for name in ("near", "far")] == ["AC", "WA"]
    save({"q/problem.yaml": "validator_flags: float_absolute_tolerance 0.01"})
    save({"q/data/secret/1.in": "1", "q/data/secret/1.ans": "1005.0", "round.py": "print(1e3)"})
    assert facts("check q round.py")["verdict"] == "WA"
    assert facts("check p far.py --tolerance 0.01")["verdict"] == "AC"


def test_a_package_keeps_its_limits_and_its_letter_case_beside_a_reference(run, short_core):
    save({"p/data/sample/1.in": "2 2\n.#\n##", "p/data/sample/1.ans": "Walls 3"})
    save({"p/problem.yaml": "limits: {time_limit: 7}"})
    save({"lower.py": "print('walls')\n" + COUNT, "upper.py": "print('WALLS')\n" + COUNT})
    status, out, _ = run("check p --reference lower.py upper.py --input p/data/sample/1.in")
    assert (status, "Limits: 23 s" in out) == (0, True)


def test_a_problem_file_runs_once_and_can_be_solved(run):
    save({"loud.py": WALLS + "print('ran')\n", "one.in": "1 2\n.#"})
    assert run("check loud.py count.py --input one.in").out.count("ran\n") == 1
    assert run("solve loud.py one.in").out == "ran\n1\n"


@pytest.mark.parametrize(
    ("answer", "printed", "cause"),
    [
        ("2.0", "2\n", ""),
        ("[-0.0, 'a', 7.0]", "0\na\n7\n", ""),
        ("case.where('#') * 1e15", "0 1000000000000000\n", ""),
        ("2.5", "", "gave 2.5: set `tolerance`"),
        ("1e17", "", "set `tolerance`"),
        ("2.5\n    tolerance = 0.1", "2.5\n", ""),
        ("float('inf')", "", "line 12: `answer` gave inf"),
    ],
)
def test_a_float_is_never_an_answer_that_no_right_program_prints(run, answer, printed, cause):
    save({"costs.py": WALLS.replace('case.where("#").sum()', answer), "one.in": "1 2\n.#"})
    _, out, err = run("solve costs.py one.in")
    assert (out, cause in err) == (printed, True), err


def test_a_method_that_checks_cannot_be_packed_in_silence(run):
    save({"walls.py": WALLS + "\n    def check(self, case, expected, actual):\n        pass\n"})
    status, _, err = run("pack walls.py out")
    assert (status, "--checker" in err, Path("out").exists()) == (2, True, False)


@pytest.mark.thorough
def test_a_validator_narrows_any_problem(run, facts):
    save({"small.py": "import sys\nsys.exit(42 + (int(input().split()[1]) > 2))"})
    found = facts("check walls.py narrow.py --validator small.py")
    assert (found["verdict"], found["cases"] > 5) == ("AC", True)


SOLUTION = """class Solution:
    def weight(self, row):
        return sum(row)

    def heaviestRow(self, grid: List[List[int]]) -> int:
        return max(map(self.weight, grid))
"""


@pytest.mark.thorough
def test_a_reference_may_be_a_function(facts, short_core):
    save({"rows.in": "grid = [[3,1,4],[1,5,9]]", "rows.out": "15", "right.py": SOLUTION})
    save({"same.py": SOLUTION.replace("max(map(self.weight, grid))", "42")})
    assert facts("check rows.in --reference right.py same.py")["verdict"] == "WA"
    assert facts("check rows.in --reference right.py right.py")["verdict"] == "AC"
    save({"t/1.in": "[[3,1],[1,5]]", "t/1.out": "6"})
    assert [facts(f"check t {name}.py")["verdict"] for name in ("right", "same")] == ["AC", "WA"]


@pytest.mark.thorough
@pytest.mark.parametrize("names", [("walls.in", "walls.out"), ("input.txt", "output.txt")])
def test_each_program_may_use_named_files(facts, short_core, names):
    opens = "import sys\nsys.stdin, sys.stdout = open({!r}), open({!r}, 'w')\n".format(*names)
    save({"named.py": opens + COUNT, "same.py": "print(42)"})
    assert facts("check walls.in --reference named.py same.py")["verdict"] == "WA"
    assert facts("check walls.in --reference count.py named.py")["verdict"] == "AC"


@pytest.mark.parametrize(
    "program",
    [
        "def debug(self, g): pass\n    def best(self, g): return 6\nclass B:\n  def go(self, a): 0",
        "def best(self, grid): return self.one(grid)\n    def one(self, grid): return 6",
        "def best(self, grid): return 6\ndef main(): print(Solution().best([]))",
    ],
)
def test_with_no_reference_each_programs_function_is_found(facts, program):
    save({"t/1.in": "[[3,1],[1,5]]", "t/1.out": "6", "mine.py": f"class Solution:\n    {program}"})
    assert facts("check t mine.py")["verdict"] == "AC"


@pytest.mark.parametrize(
    "opens",
    [
        'T = "sq"; a, b = f"{T}.in", f"{T}.out"',
        'a, b = "./sq.in", "./sq.out"',
        'a, b = "INPUT.TXT", "OUTPUT.TXT"',
        'a, b = ("input.txt", "output.txt") if False else ("sq.in", "sq.out")',
    ],
)
def test_with_no_reference_each_programs_files_are_found(facts, opens):
    save({"t/1.in": "3", "t/1.out": "9"})
    save({"mine.py": f"{opens}\nopen(b, 'w').write(str(int(open(a).read()) ** 2))"})
    assert facts("check t mine.py")["verdict"] == "AC"


def test_a_folders_decimals_may_differ_a_little(run):
    save({"t/1.in": "3", "t/1.out": "0.333333", "third.py": "print(1 / int(input()))"})
    status, out, _ = run("check t third.py")
    assert (status, "Numbers may differ by 0.0001" in out) == (0, True)
    assert run("check t third.py --tolerance 0").status == 1

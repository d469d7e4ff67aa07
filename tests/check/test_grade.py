"""A class is graded on the same cases, whatever it hands in."""

import csv
import json
import os
import shutil
import signal
import subprocess
import unicodedata
from html.parser import HTMLParser
from pathlib import Path

import pytest
from attempts import GRIDWALK, with_attempt
from test_misbehaving_programs import assert_all_ended, eventually

from gridwalk.catalogue import problem_named
from gridwalk.check.task import Task
from gridwalk.solvers.batch import usable_cores

CASES = len(Task(problem_named("maze")).fixed_tests)
RIGHT, COUNTS_CELLS = (with_attempt("maze", name) for name in ("correct", "counts_cells"))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX names and signals")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hand_in(files):
    for name, text in files.items():
        path = Path("class", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")


def sheet():
    with Path("marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


class Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tags, self.addresses, self.text = set(), [], ""
        self.feed(Path("report.html").read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


@pytest.mark.thorough
def test_a_mixed_class(gridwalk, unconfined):
    hand_in(
        {
            "ana.py": RIGHT,
            "ben/src/maze.py": COUNTS_CELLS,
            "ben/notes.txt": "",
            "ben/.hidden.py": "",
            "cy.py": COUNTS_CELLS,
            "dee.py": "print(",
            "eli.py": "while True: pass",
            "fay/essay.docx": "",
            "gus/a.py": RIGHT,
            "gus/b.py": RIGHT,
            "hal.py": "print(14)",
            "__MACOSX/._ana.py": "",
            "roster.xlsx": "",
        }
    )
    words = ["grade", "maze", "class", "--time-limit", 1, "--csv", "marks.csv"]
    status, out, err = gridwalk(*words, "--html", "report.html", "--json")
    results = {each["name"]: each for each in json.loads(out)["results"]}
    assert (status, "roster.xlsx" in err) == (0, True)
    assert " ".join(f"{name}:{each['verdict']}" for name, each in results.items()) == (
        "ana.py:AC ben:WA cy.py:WA dee.py:CE eli.py:TLE fay:CE gus:CE hal.py:WA"
    )
    assert {each["cases"] for each in results.values()} == {CASES}
    counts = {"passed": CASES, "cases": CASES, "score": 100, "id": None}
    assert results["ana.py"] == {"name": "ana.py", "verdict": "AC", **counts}
    assert results["hal.py"]["score"] == round(100 * results["hal.py"]["passed"] / CASES, 2)
    assert (results["eli.py"]["not_run"], results["gus"]["score"]) == (CASES - 1, None)
    task = Task(problem_named("maze"))
    assert results["hal.py"]["passed"] == list(task.answered_tests().values()).count("14\n") > 0
    assert (results["ben"]["diagnosis"], results["ben"]["actual"]) == (
        "counts cells, not moves",
        "15" + os.linesep,
    )
    assert "a.py, b.py" in results["gus"]["cause"]

    assert sheet()[:3] == [
        ["name", "verdict", "passed", "cases", "remark", "score", "id"],
        ["ana.py", "AC", str(CASES), str(CASES), "", "100", ""],
        ["ben", "WA", "0", str(CASES), "counts cells, not moves", "0", ""],
    ]
    page = Page()
    assert "2Counts cells, not moves" in page.text
    assert {address[:5] for address in page.addresses} == {"#stud", "data:"}
    before = sheet()
    assert f"ana.py  AC       {CASES}/{CASES}" in gridwalk(*words).out
    assert sheet() == before


@posix_only
def test_names_and_output_stay_text(gridwalk):
    markup = "<script>alert(1)<\\/script>"
    korean = unicodedata.normalize("NFD", "김민준.py")
    names = ["=1+1.py", "@a.py", " -2.py", "<img src=x>.py", "\x1b[2J.py", korean, "\udcff.py"]
    hand_in(dict.fromkeys(names, f"raise SystemExit('{markup}')"))
    hand_in({"../t/1.in": "1\n", "../t/1.out": "1\n"})
    status, out, _ = gridwalk("grade", "t", "class", *REPORTS)
    assert (status, "\x1b" in out) == (0, False)
    assert Path("marks.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    shown = {row[0] for row in sheet()}
    assert {"'=1+1.py", "'@a.py", "' -2.py", "김민준.py", "\\x1b[2J.py", "\\udcff.py"} <= shown
    page = Page()
    assert ("script" in page.tags, "x" in page.addresses) == (False, False)
    assert ("<img src=x>.py" in page.text, "<script>alert(1)" in page.text) == (True, True)


@pytest.mark.thorough
def test_a_sample_and_a_reference(gridwalk, short_core, unconfined):
    Path("sample.in").write_text("3\n#..\n##.\n..#\n")
    roles = ("slow", "fast", "wrong")
    hand_in({f"{role}.py": with_attempt("own", f"islands {role}") for role in roles})
    out = gridwalk(
        "grade",
        "sample.in",
        "class",
        "--reference",
        "class/slow.py",
        "--json",
        "--html",
        "report.html",
    ).out
    verdicts = {each["name"]: each["verdict"] for each in json.loads(out)["results"]}
    assert (verdicts, "img" in Page().tags) == ({"fast.py": "AC", "wrong.py": "WA"}, True)


def test_a_missing_compiler_is_no_students_fault(gridwalk, monkeypatch, unconfined):
    hand_in({"ana.py": RIGHT, "ben.cpp": "int main() {}"})
    monkeypatch.setattr(shutil, "which", lambda _: None)
    status, _, err = gridwalk("grade", "maze", "class", "--csv", "marks.csv")
    assert (status, "needs g++" in err) == (2, True)
    assert [row[1:3] for row in sheet()[1:]] == [["AC", str(CASES)], ["unjudged", ""]]


@posix_only
def test_ctrl_c_keeps_what_was_finished():
    Path("pids").mkdir()
    note = f"open({str(Path('pids').absolute())!r} + f'/{{os.getpid()}}', 'w')"
    waits = f"import os, time; {note}; time.sleep(60)"
    hand_in({"ana.py": "print(", **{f"slow{index}.py": waits for index in range(200)}})
    with subprocess.Popen(
        [*GRIDWALK, "grade", "maze", "class", "--trust", *REPORTS],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # Every worker is on a slow one only once the first submission is done.
        assert eventually(lambda: len(list(Path("pids").iterdir())) >= min(usable_cores(), 200))
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, "ana.py" in out, "200 not finished" in err) == (130, True, True)
    assert [row[:2] for row in sheet()[1:3]] == [["ana.py", "CE"], ["slow0.py", "left out"]]
    assert "interrupted" in Page().text
    assert_all_ended(Path("pids"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("gone", "no such file" if os.name == "posix" else "gone: "),
        ("class/empty", "no submission"),
        ("class --csv class/empty/../ana.py --html class/ana.py", "different files"),
        ("class --html class/ana.py", "this is an input"),
        ("class --csv gone/marks.csv", "does not exist"),
    ],
)
def test_bad_usage(gridwalk, words, cause):
    hand_in({"ana.py": RIGHT, "empty/.keep": ""})
    status, out, err = gridwalk("grade", "maze", *words.split())
    assert (status, out, cause in err) == (2, "", True)
    assert Path("class/ana.py").read_text() == RIGHT


REPORTS = "--csv", "marks.csv", "--html", "report.html"


def test_a_generator_that_fails_in_shrinking_does_not_change_a_verdict(gridwalk, monkeypatch):
    monkeypatch.setattr("gridwalk.check.own.generated._FIXED_SIZES", [1, 2])
    monkeypatch.setattr("gridwalk.check.own.generated.MOST_OUTPUT", 100)
    Path("sample.in").write_text("1\n")
    Path("make.py").write_text("import sys\nprint('7' * min(int(sys.argv[1]), 10**7))")
    Path("echo.py").write_text("print(input())")
    hand_in({"ana.py": "print(1)"})
    problem = "sample.in", "--reference", "echo.py", "--generator", "make.py"
    gridwalk("grade", *problem, "class", "--csv", "marks.csv")
    assert sheet()[1][:4] == ["ana.py", "WA", "1", "3"]


@pytest.mark.thorough
def test_cases_that_the_reference_skips_are_told_everywhere(gridwalk, monkeypatch):
    monkeypatch.setattr("gridwalk.check.own.reference._SLOW_SECONDS", 0.3)
    Path("sample.in").write_text("2 2\n01\n10\n")
    Path("slow.py").write_text(
        "import time\nn, m = map(int, input().split())\ntime.sleep(n * m > 9)\nprint(1)"
    )
    hand_in({"ana.py": "print(1)"})
    problem = "sample.in", "--reference", "slow.py", "--layout", "rows=2..99 cols=2..99 cells=01"
    status, out, err = gridwalk("grade", *problem, "class", *REPORTS)
    assert status == 0, err
    for text in out, Page().text:
        assert ("Skipped: " in text, "The reference was slow on" in text) == (True, True)
    assert "rows=2..99 cols=2..99" in Page().text
    assert sheet()[1][4].startswith("not tried on")


def test_nothing_is_left_out_in_silence(gridwalk):
    names = [".ana.py", "ben.py.txt", "cy.rar", "dee.html", "eli.csv", "fay.docx"]
    hand_in(dict.fromkeys([*names, ".DS_Store", "Thumbs.db", "env/pyvenv.cfg", "venv/a.py"], "("))
    gridwalk("grade", "maze", "class", "--csv", "class/old.csv", "--html", "class/old.html")
    _, out, err = gridwalk("grade", "maze", "class", *REPORTS)
    verdicts = {row[0]: row[1] for row in sheet()[1:]}
    assert verdicts == {"venv": "CE", **dict.fromkeys([*names, "env"], "left out")}
    for text in out + err, Page().text:
        assert all(name in text for name in [*names, "7 left out"])
    assert '<table class="named">' in Path("report.html").read_text("utf-8")


def test_a_folder_around_the_class_is_pointed_out(gridwalk):
    hand_in({"hw1/all/ana.py": RIGHT, "hw1/all/ben/a.py": RIGHT})
    err = gridwalk("grade", "maze", "class", *REPORTS).err
    for text in err, Page().text:
        assert str(Path("class/hw1/all")) in text


@pytest.mark.thorough
def test_a_folder_with_no_program_is_told_what_it_holds(gridwalk):
    hand_in({"ana/hw.7z": "", "ben/a.ipynb": "", "cy/a.py": RIGHT, "cy/__init__.py": "\n"})
    gridwalk("grade", "maze", "class", *REPORTS)
    ana, ben, cy = sheet()[1:]
    assert (ana[4].endswith("unpacked: hw.7z"), "a.ipynb" in ben[4], cy[1]) == (True, True, "AC")
    assert "1The folder holds no source file" in Page().text
    assert "no diagnosis" not in Page().text


@pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")
def test_only_a_students_own_headers_are_found(gridwalk):
    main = '#include "util.h"\nint main() { return ZERO; }'
    header = "#define ZERO 0"
    hand_in({"ana/main.c": main, "ana/util.h": header, "ben.c": main, "util.h": header})
    gridwalk("grade", "knight", "class", *REPORTS)
    ana, ben, _ = sheet()[1:]
    assert (ana[1], ben[1]) == ("WA", "CE")
    if os.name == "posix":  # The old GCC that scripts/wine has does not quote the line.
        assert "includes util.h" in ben[4]


@posix_only
def test_names_in_a_code_page_get_a_warning(gridwalk):
    hand_in({"\udcb1\udce8/a.py": "("})
    err = gridwalk("grade", "maze", "class", *REPORTS).err
    assert ("unzip -O cp949" in err, "unzip -O cp949" in Page().text) == (True, True)


def test_crashes_are_grouped_by_cause_and_a_compilers_message_is_whole(gridwalk, unconfined):
    hand_in({"../t/1.in": "1\n", "../t/1.out": "1\n", "dee.py": f"x = '{'long ' * 50}end' +"})
    hand_in({"ana.py": "[][0]", "ben.py": "''[1]", "cy.py": "{}[0]"})
    gridwalk("grade", "t", "class", *REPORTS)
    for words in (
        "2Runtime error: an index is out",
        "1Runtime error: it raised KeyError",
        "long end",
    ):
        assert words in Page().text


@pytest.mark.parametrize(("cols", "is_drawn"), [(9, True), (999, False)])
def test_a_board_is_not_drawn_as_a_hairline(gridwalk, monkeypatch, cols, is_drawn):
    row = problem_named("rooms").typed(f"1 {cols}/{'.' * cols}")
    monkeypatch.setattr(Task, "fixed_tests", [row])
    monkeypatch.setattr("gridwalk.grading.marking.investigate", lambda *_: None)
    hand_in({"ana.py": "print(0)"})
    gridwalk("grade", "rooms", "class", *REPORTS)
    assert ("img" in Page().tags, "." * cols in Page().text) == (is_drawn, True)
    assert "gridwalk check rooms ana.py --save failed" in Page().text


@pytest.mark.parametrize("flag", ["--csv", "--html"])
def test_only_an_earlier_report_or_an_empty_file_is_replaced(gridwalk, flag):
    hand_in({"ana.py": "(", 'b "c",\n.txt' if os.name == "posix" else "b.txt": ""})
    book, words = Path("gradebook"), ["grade", "maze", "class", flag, "gradebook"]
    book.touch()
    assert [gridwalk(*words).status, gridwalk(*words).status] == [0, 0]
    report = book.read_bytes()
    owns = [report.replace(b"CE", b"AC"), b"name,mark\nana,97\n", report + b"see me after class\n"]
    saved_by_a_spreadsheet = [report.replace(b'"', b"")] * (flag == "--csv")
    for own in owns + saved_by_a_spreadsheet:
        book.write_bytes(own)
        status, out, err = gridwalk(*words)
        assert (status, out, "--force" in err, book.read_bytes()) == (2, "", True, own)
    assert (gridwalk(*words, "--force").status, book.read_bytes()) == (0, report)


@pytest.mark.parametrize("name", ["cy.html", "ben/notes.html", "ben/util.h"])
def test_what_was_handed_in_is_never_replaced(gridwalk, name):
    hand_in({"ana.py": "(", name: "my work"})
    status, _, err = gridwalk("grade", "maze", "class", "--html", f"class/{name}", "--force")
    assert (status, "this is an input" in err) == (2, True)
    assert Path("class", name).read_text() == "my work"


@posix_only
@pytest.mark.parametrize(
    "words",
    ["grade maze class --csv out.png", "grade maze class --html out.png", "tour 5x5 -o out.png"],
)
def test_a_replaced_file_keeps_its_mode(gridwalk, words):
    hand_in({"ana.py": "("})
    Path("out.png").touch(0o600)
    assert gridwalk(*words.split()).status == 0
    after = Path("out.png").stat()
    assert (after.st_mode & 0o777, after.st_size > 0) == (0o600, True)


@pytest.mark.thorough
def test_an_unsure_verdict_loses_no_marks(gridwalk, short_core, unconfined):
    hand_in({"../s.in": "2 2\n01\n10\n", "../yes.py": "print('YES')", "ana.py": "print('Yes')"})
    problem = "s.in", "--reference", "yes.py", "--layout", "rows=2..4 cols=2..4"
    gridwalk("grade", *problem, "class", *REPORTS)
    _, verdict, _, _, remark, score, _ = sheet()[1]
    assert (verdict, score, remark in Page().text, "?" in remark) == ("UNSURE", "100", True, True)
    assert "Commonest mistakes" not in Page().text

"""Functions are called as LeetCode calls them, and files are given as USACO gives them."""

import csv
import json
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import pytest

from gridwalk.catalogue import problem_named
from gridwalk.model.errors import InputError
from gridwalk.problems.problem import Calling, JudgeLimits
from gridwalk.running import sanitizer
from gridwalk.running.limits import limits_for
from gridwalk.running.processes import ProcessRunner, why_nothing_is_confined
from gridwalk.running.program import CompileError, built, prepared

TOOLS = {"py": sys.executable, "cpp": "g++", "java": "javac", "js": "node"}
BOARD = ("char[][]",)
ONE, FILES = Calling("f", BOARD), Calling(files="perimeter")
trial = pytest.mark.trial


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def runs_of(program):
    limits = limits_for(JudgeLimits(seconds=10, megabytes=512), program, None, None)
    return lambda given: ProcessRunner(program, limits).run(given, 2**22, Event())


@contextmanager
def running(suffix, text, calling=ONE):
    if not shutil.which(TOOLS[suffix]):
        pytest.skip(f"needs {TOOLS[suffix]}")
    path = Path(f"mine.{suffix}")
    path.write_text(text)
    with built(path, calling=calling, trusted=bool(why_nothing_is_confined())) as program:
        run = runs_of(program)
        run.is_sanitized = program.is_sanitized
        yield run


def answer(suffix, text, given, calling=ONE):
    with running(suffix, text, calling) as run:
        result = run(given)
    assert not result.verdict, (result.cause, result.stderr)
    return result.stdout


def each_language(programs, slow=("cpp", "java")):
    cases = [pytest.param(key, marks=[trial] * (key in slow)) for key in programs]
    return pytest.mark.parametrize("suffix", cases)


def python(body):
    return f"class Solution:\n    def f(self, x):\n        {body}\n"


# Each has a helper of the same name, a `main`, a debugging print and state that must start afresh.
EVERY_TYPE = {
    "py": """
class Solution:
    calls = 0
    def f(self, board: List[List[str]], words, lists, big, half, flag):
        self.calls += 1
        print("debug")
        return [[board[0][1], words[0]], [str(lists[1][0] + big + self.calls), str(half * flag)]]
if __name__ == "__main__":
    input()
""",
    "cpp": """
#define long long long
class Solution {
    int calls = 0;
    int f(int a, int b, int c, int d, int e, int g) { return ++calls; }
public:
    vector<vector<string>> f(vector<vector<char>>& board, const vector<string>& words,
                             vector<vector<int>> lists, long big, double half, bool flag) {
        cout << "debug" << endl;
        new int[9];
        auto sum = [&](this auto&& self, int n) -> long { return n ? 1 + self(n - 1) : big; };
        return {{string(1, board[0][1]), words[0]},
                {to_string(sum(lists[1][0]) + f(0, 0, 0, 0, 0, 0)),
                 to_string(half * flag).substr(0, 3)}};
    }
};
int main() { return 1; }
""",
    "java": """package mine;
public class Solution {
    int calls;
    public int f(int a, int b, int c, int d, int e, int g) { return ++calls; }
    List<String[]> f(char[][] board, String[] words, List<List<Integer>> lists, long big,
                     double half, boolean flag) {
        System.out.println("debug");
        var pair = new Pair<>(lists.get(1).get(0) + big + f(0, 0, 0, 0, 0, 0), flag ? half : 0);
        return List.of(new String[] {"" + board[0][1], words[0]},
                       new String[] {"" + pair.getKey(), "" + pair.getValue()});
    }
    public static void main(String[] words) { System.exit(1); }
}
""",
    "js": """
const f = (board, words, lists, big, half, flag) => {
  console.log("debug");
  return [[board[0][1], words[0]], [`${lists[1][0] + big + 1}`, `${half * flag}`]];
}; // No newline follows.""",
}


@each_language(EVERY_TYPE, slow=())
def test_every_type_goes_in_and_comes_out_for_each_call(suffix):
    call = '[["a", "#"]]\n["q\\"\\\\],"]\n[[],[2]]\n-5000000000\n0.5\ntrue\n'
    types = "char[][]", "string[]", "int[][]", "long", "double", "bool"
    with running(suffix, EVERY_TYPE[suffix], Calling("f", types)) as run:
        result = run(call * 2)
    assert result.stdout == '[["#","q\\"\\\\],"],["-4999999997","0.5"]]\n' * 2
    assert (result.verdict, result.stderr) == ("", "debug\ndebug\n")


IN_PLACE = {
    "py": python("x[0][0] = 'O'"),
    "cpp": "struct Solution { static void f(vector<vector<char>>& x, int n = 0) {"
    " x[n][0] = 'O'; } };",
    "java": "class Pair {} class Solution { static void f(char[][] x) { x[0][0] = 'O'; } }",
    "js": "class Queue {}\nfunction f(x) { x[0][0] = 'O'; }",
}


@each_language(IN_PLACE)
def test_an_answer_in_place_is_the_first_argument(suffix):
    board = [["X"] * 500] * 500
    changed = json.loads(
        answer(suffix, IN_PLACE[suffix], json.dumps(board), Calling("f", BOARD, True))
    )
    assert changed == [["O", *board[0][1:]], *board[1:]]


SCALARS = {
    "cpp": "struct Solution { vector<double> f(vector<bool> x) const {"
    " return {x[0] / 3.0, 0.1}; } };",
    "java": "class Solution { double[] f(boolean[] x) { return new double[] {1 / 3.0, 0.1}; } }",
    "js": "var f = function (x) { return Float64Array.of(x[0] / 3, 0.1); };",
}


@each_language(SCALARS)
def test_a_double_loses_no_digit(suffix):
    assert json.loads(answer(suffix, SCALARS[suffix], "[true]")) == [1 / 3, 0.1]


def test_python_values_come_out_as_json():
    body = "import numpy; return (1, {2}, deque([3]), (n for n in [4]), numpy.array([[5]]), "
    body += "numpy.int8(6), numpy.True_, inf, None)"
    assert answer("py", python(body), "0") == "[1,[2],[3],[4],[[5]],6,true,Infinity,null]\n"


def test_python_has_the_sites_imports():
    body = "return [pow(2, 5, 7), pow(2, 3), bisect([1, 3], 2), bisect.bisect_left([1], 1), "
    body += "heapq.nsmallest(1, x), deepcopy(x), median(x), Counter(x)[2], ascii_lowercase[0]]"
    assert answer("py", python(body), "[2]") == '[4,8,1,0,[2],[2],2,1,"a"]\n'


def test_javascript_has_the_sites_queues_in_both_versions():
    text = """function f(x) {
      const drain = (q) => Array.from({ length: q.size() }, () => q.dequeue());
      const filled = (q) => drain(x.reduce((q, n) => q.enqueue(n), q));
      const given = x.reduce((q, n) => q.enqueue(-n, n), new MinPriorityQueue());
      return [
        filled(new Queue()), filled(new MinPriorityQueue()),
        filled(new PriorityQueue((a, b) => a - b)),
        filled(new PriorityQueue({ compare: (a, b) => a - b })),
        filled(new MaxPriorityQueue((n) => -n)), drain(given).map((each) => -each.element),
        filled(new MaxPriorityQueue({ priority: (n) => -n })).map((each) => each.element),
      ];
    }"""
    numbers = [n * n % 31 for n in range(50)]
    assert json.loads(answer("js", text, str(numbers))) == [numbers, *[sorted(numbers)] * 6]


DEEP = {
    "py": python("return x and 1 + self.f(x - 1)"),
    "cpp": "struct Solution { int f(int x) { vector<int> v{1}; return x ? f(x - 1) + v[0] : 0; }};",
    "java": "class Solution { int f(int x) { return x == 0 ? 0 : 1 + f(x - 1); } }",
    "js": "const f = (x) => x && 1 + f(x - 1);",
}


@each_language(DEEP)
def test_recursion_may_be_a_million_deep(suffix):
    assert answer(suffix, DEEP[suffix], "1000000") == "1000000\n"


@trial
def test_recursion_may_be_as_deep_through_a_cache():
    text = DEEP["py"].replace("    def", "    @cache\n    def")
    assert answer("py", text, "1000000") == "1000000\n"


@trial
@each_language(DEEP)
def test_endless_recursion_is_named(suffix):
    with running(suffix, DEEP[suffix]) as run:
        assert "a recursion may never end" in run("-1").cause


CRASHES = {
    "py": (python("return x[-1] + x[len(x)]"), '"mine.py", line 3'),
    "cpp": ("struct Solution {\nint f(vector<int>& x) {\nreturn x[x.size()]; } };", "mine.cpp:3"),
    "java": ("class Solution {\nint f(int[] x) {\nreturn x[x.length]; } }", "mine.java:3"),
    "js": ("function f(x) {\n\nreturn x[x.length][0]; }", "mine.js:3"),
}


@each_language(CRASHES, slow=["java"])
def test_a_crash_points_at_the_users_line_alone(suffix):
    text, place = CRASHES[suffix]
    with running(suffix, text) as run:
        if suffix == "cpp" and not run.is_sanitized:
            pytest.skip("needs AddressSanitizer")
        result = run("[1,2,3]")
    assert result.verdict == "RE" and place in result.stderr
    assert ("TypeError" if suffix == "js" else "an index is out of range") in result.cause
    assert "call." not in result.stderr.lower() and len(result.stderr.splitlines()) <= 5


@trial
def test_cpp_is_built_plainly_where_there_is_no_sanitizer(monkeypatch):
    monkeypatch.setattr(sanitizer, "FLAGS", "-fsanitize=missing")
    with running("cpp", DEEP["cpp"]) as run:
        assert (run.is_sanitized, run("3").stdout) == (False, "3\n")


@each_language(CRASHES)
def test_a_compile_error_points_at_the_users_line_alone(suffix):
    text, place = CRASHES[suffix]
    with pytest.raises(CompileError) as caught:
        answer(suffix, text.replace("return", "return ]"), "")
    assert place in str(caught.value) and "harnesses" not in str(caught.value)


@each_language(DEEP)
def test_a_misspelt_function_is_a_compile_error(suffix):
    with pytest.raises(CompileError, match="numIslands with 1 argument") as caught:
        answer(suffix, DEEP[suffix], "", Calling("numIslands", BOARD))
    assert "numIslands" in caught.value.cause


@pytest.mark.parametrize(
    ("suffix", "text", "cause"),
    [
        ("py", "def f(x): pass", "no class Solution"),
        ("py", "class Solution:\n def f(x): pass", "the first must be self"),
        pytest.param("cpp", "int f(int x) { return x; }", "no class Solution", marks=trial),
        pytest.param("java", "class solution {}", "no class Solution", marks=trial),
    ],
)
def test_a_missing_class_is_a_compile_error(suffix, text, cause):
    with pytest.raises(CompileError) as caught:
        answer(suffix, text, "")
    assert cause in caught.value.cause


def test_many_prints_are_no_failure():
    assert answer("py", python("print('.' * 2**23); return x"), "7") == "7\n"


def test_a_library_that_only_the_site_has_is_not_the_programs_fault():
    with pytest.raises(InputError, match="the site has and gridwalk lacks"):
        answer("js", "const f = (x) => _.sum(x);", "[1]")


@pytest.mark.skipif(bool(why_nothing_is_confined()), reason="needs confinement")
def test_a_function_is_confined(tmp_path):
    with running("py", python(f"return open({str(tmp_path / 'mine.py')!r}).read()")) as run:
        assert "as a confined source file is" in run("0").cause


@pytest.mark.parametrize("name", ["mine.c", "mine.rs"])
def test_other_languages_are_refused(gridwalk, name):
    Path(name).touch()
    status, _, err = gridwalk("check", "leetcode-200", name)
    assert status == 2 and "Python, C++, Java or JavaScript" in " ".join(err.split())


ISLANDS = """
class Solution:
    def numIslands(self, grid):
        land = {(r, c) for r, row in enumerate(grid) for c, cell in enumerate(row) if cell == "1"}
        def sink(r, c):
            if (r, c) in land:
                land.remove((r, c))
                sink(r + 1, c), sink(r - 1, c), sink(r, c + 1), sink(r, c - 1)
                return True
        return sum(1 for cell in sorted(land) if sink(*cell))
"""


def test_check_calls_a_function(check, given, written):
    case = given('[["0","1"],["1","1"]]')
    assert check("leetcode-200", written("right.py", ISLANDS), *case)["verdict"] == "AC"
    wrong = written("wrong.py", ISLANDS.replace(", sink(r, c - 1)", ""))
    facts = check("leetcode-200", wrong, *case)
    assert (facts["verdict"], facts["expected"], facts["actual"]) == ("WA", "1\n", "2\n")


def test_a_command_reads_and_prints_json(check, given):
    command = sys.executable, "-c", "import json; print(len(json.loads(input())))"
    assert check("leetcode-200", command, *given('[["1"]]'))["verdict"] == "AC"


@trial
def test_grade_calls_functions(gridwalk):
    Path("class").mkdir()
    Path("class/ann.py").write_text(ISLANDS)
    Path("class/bob.py").write_text(ISLANDS.replace("numIslands", "islands"))
    gridwalk("grade", "leetcode-200", "class", "--csv", "marks.csv")
    ann, bob = csv.reader(Path("marks.csv").read_text().splitlines()[1:])
    assert "AC" in ann and "CE" in bob


COPIES = "print('debug'); print(open('perimeter.in').read(), file=open('perimeter.out', 'w'))"


def test_the_out_file_is_judged():
    assert answer("py", COPIES, "1 2", FILES) == "1 2\n"


def test_a_command_gets_its_files_in_a_folder_of_its_own():
    Path("mine.py").write_text(COPIES)
    with prepared([sys.executable, "mine.py"], calling=FILES) as program:
        assert runs_of(program)("1 2").stdout == "1 2\n"
    assert list(Path().iterdir()) == [Path("mine.py")]


def test_the_right_files_are_named():
    with running("py", "open('input.txt')", FILES) as run:
        assert "gives perimeter.in and reads perimeter.out" in run("").cause


def test_stdin_and_stdout_pass_with_a_warning(report, given, written, monkeypatch):
    monkeypatch.setattr(type(problem_named("rooms")), "files", "rooms")
    status, _, err = report("rooms", written("mine.py", "print(input()[0])"), *given("1 1\n.\n"))
    assert status == 0 and "wants rooms.in and rooms.out" in " ".join(err.split())


@pytest.mark.thorough
def test_state_that_is_kept_between_calls_is_named(check, written):
    text = (Path(__file__).parents[2] / "examples/islands.py").read_text()
    text = text.replace("if r <", "if min(r, c) >= 0 and r <")
    text = (
        text.replace("return sum(", "Solution.total += sum(")
        + "        return self.total\n    total = 0\n"
    )
    facts = check("leetcode-200", written("a.py", text))
    assert (facts["verdict"], "keeps state" in facts["diagnosis"]) == ("WA", True)
    assert facts["input"] == '[["1"]]\n' * 2


@pytest.mark.thorough
def test_a_cpp_parameter_may_be_auto(check, written, given):
    text = "class Solution { public: int numIslands(auto& grid) { return grid[0][0] == '1'; } };"
    assert check("leetcode-200", written("a.cpp", text), *given('[["1"]]'))["verdict"] == "AC"

"""A problem is found by its name, its number, its address or a word."""

import json

import pytest

from gridwalk.catalogue import NAMES
from gridwalk.catalogue._finding import name_of


@pytest.mark.parametrize(
    ("word", "name"),
    [
        ("LeetCode-200", "leetcode-200"),
        ("200", "leetcode-200"),
        ("1194", "monsters"),
        ("baekjoon-1194", "baekjoon-1194"),
        ("baekjoon-2448", "pyramid"),
        ("https://leetcode.com/problems/number-of-islands/description/?envType=x", "leetcode-200"),
        ("leetcode.cn/problems/01-matrix", "leetcode-542"),
        ("https://leetcode.com/problems/number-of-islands-ii/", None),
        ("https://www.acmicpc.net/problem/1926", "baekjoon-1926"),
        ("https://www.acmicpc.net/problem/200", None),
        ("boj.kr/7576", "baekjoon-7576"),
        ("https://cses.fi/problemset/task/1192/", "rooms"),
        ("https://www.hackerrank.com/challenges/coin-on-the-table/problem", "coin"),
        ("http://www.usaco.org/index.php?page=viewproblem2&cpid=895", "usaco-895"),
        ("https://atcoder.jp/contests/abc007/tasks/abc007_3", "atcoder-abc007-c"),
        ("https://codeforces.com/contest/1365/problem/D", "codeforces-1365d"),
        ("https://codeforces.com/problemset/problem/1365/D", "codeforces-1365d"),
        ("https://open.kattis.com/problems/grid", "kattis-grid"),
    ],
)
def test_a_word_names_its_problem(word, name):
    assert name_of(word) == name


@pytest.mark.parametrize("command", ["solve", "generate"])
@pytest.mark.parametrize(
    ("word", "advice"),
    [
        ("1926", "baekjoon-1926 or leetcode-1926"),
        ("lc200", "leetcode-200: Number of Islands"),
        ("labirinth", "labyrinth: "),
        ("islands", "leetcode-200"),
        ("leetcode-37", "--reference"),
    ],
)
def test_a_near_miss_gets_advice(gridwalk, command, word, advice):
    status, out, err = gridwalk(f"{command} {word}")
    assert (status, out, advice in err) == (2, "", True)


def test_the_list_is_searched_by_a_word(gridwalk):
    everything = json.loads(gridwalk("problems --json").out)["problems"]
    assert [each["name"] for each in everything] == list(NAMES)
    assert {
        "name": "rooms",
        "title": "Counting Rooms (CSES 1192)",
        "ids": ["rooms", "cses-1192"],
    } in everything
    found = gridwalk("problems ISLAND").out
    assert ("leetcode-695" in found, "coin" in found) == (True, False)
    assert json.loads(gridwalk("problems sudoku --json").out) == {"problems": []}


def test_a_name_shows_its_question_though_it_is_a_word_in_others(gridwalk):
    own, others = gridwalk("problems maze").out.split("Other problems that match:")
    assert (own.startswith("maze "), "Its output:" in own, "leetcode-1926" in others) == (True,) * 3


def test_one_match_shows_the_whole_question(gridwalk):
    out = gridwalk("problems 31575").out
    assert ("the width (N)" in out, out.endswith("0 1 1\n\nIts output:\nYes\n")) == (True, True)

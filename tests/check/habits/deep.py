"""rooms, by a recursion that goes a million deep."""

import sys
from pathlib import Path

if Path("input.txt").exists():
    sys.stdin = Path("input.txt").open()  # noqa: SIM115
if "shallow" not in sys.argv:
    sys.setrecursionlimit(2 * 10**6)
n, m = map(int, input().split())
floor = bytearray(("#" * (m + 1)).join(["", "".join(input() + "#" for _ in range(n)), ""]).encode())


def fill(at):
    floor[at] = 0
    for to in (at + 1, at - 1, at + m + 1, at - m - 1):
        if floor[to] == 46:
            fill(to)


print(sum(fill(at) is None for at in range(len(floor)) if floor[at] == 46))

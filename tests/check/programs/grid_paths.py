"""Attempts at grid-paths. The argument names one; only `correct` is right."""

import sys

attempt = sys.argv[1]
modulus = {"no_modulus": None, "other_modulus": 10**9 + 9}.get(attempt, 10**9 + 7)
n = int(input())
ways = [1] + [0] * n
for r in range(n):
    for c, cell in enumerate(input()):
        trap = cell == "*" and not (attempt == "trap_at_start" and r == c == 0)
        ways[c] = 0 if trap else ways[c] + ways[c - 1]
        if attempt == "only_above":
            ways[c] -= modulus * (ways[c] > modulus)
        elif modulus:
            ways[c] %= modulus
print(ways[n - 1])

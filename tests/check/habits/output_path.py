"""coin, in the shape of a template that writes its answer to a file."""

import os
from pathlib import Path

n, m, k = map(int, input().split())
board = [input() for _ in range(n)]
steps = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
best, front = {(0, 0): 0}, {(0, 0): 0}
for _ in range(k):
    front, before = {}, front
    for (r, c), changes in before.items():
        for letter, (down, right) in steps.items() if board[r][c] != "*" else ():
            to, total = (r + down, c + right), changes + (letter != board[r][c])
            if 0 <= to[0] < n and 0 <= to[1] < m and total < best.get(to, n * m):
                best[to] = front[to] = total
print("debugging:", len(best))
star = divmod("".join(board).index("*"), m)
Path(os.environ["OUTPUT_PATH"]).write_text(f"{best.get(star, -1)}\n")

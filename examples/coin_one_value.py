"""A coin solution that passes the samples and is wrong. Try it with `gridwalk check coin`."""

import heapq
import sys

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

rows, cols, deadline, *board = sys.stdin.read().split()
fewest = {(0, 0): 0}
queue = [(0, 0, 0, 0)]
answer = -1
while queue:
    changes, time, row, col = heapq.heappop(queue)
    if board[row][col] == "*":
        answer = changes
        break
    for letter, (down, right) in STEPS.items() if time < int(deadline) else ():
        to = (row + down, col + right)
        total = changes + (letter != board[row][col])
        if 0 <= to[0] < int(rows) and 0 <= to[1] < int(cols) and total < fewest.get(to, 10**9):
            fewest[to] = total
            heapq.heappush(queue, (total, time + 1, *to))
print(answer)

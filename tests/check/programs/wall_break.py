"""Wrong attempts at wall-break. The argument names one."""

import sys
from collections import deque

attempt = sys.argv[1]
n, m, k = map(int, input().split())
walls = [input() for _ in range(n)]
k = {"one_break": 1, "one_break_fewer": k - 1}.get(attempt, k)


def search():
    queue = deque([(0, 0, 0, 0 if attempt == "counts_moves" else 1)])
    seen = {(0, 0, 0)}
    while queue:
        r, c, broken, length = queue.popleft()
        if (r, c) == (n - 1, m - 1):
            return length
        for y, x in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= y < n and 0 <= x < m and (used := broken + int(walls[y][x])) <= k:
                state = (y, x, 0 if attempt == "one_flag" else used)
                if state not in seen:
                    seen.add(state)
                    queue.append((y, x, used, length + 1))
    return -1


print(search())

"""Attempts at coin. The argument names one; only `correct` is right."""

import heapq
import sys
from collections import deque
from functools import cache

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
INF = 10**9

words = sys.stdin.read().split()
n, m, k = map(int, words[:3])
board = words[3:]


def moves(r, c):
    for letter, (dr, dc) in STEPS.items():
        if 0 <= r + dr < n and 0 <= c + dc < m:
            yield r + dr, c + dc, int(board[r][c] != letter)


def by_time(deadline, stays=True):
    now = {(0, 0): 0}
    for _ in range(deadline):
        after = {}
        for (r, c), cost in now.items():
            wait = [(r, c, 0)] if stays else []
            for y, x, extra in wait if board[r][c] == "*" else moves(r, c):
                after[y, x] = min(after.get((y, x), INF), cost + extra)
        if after == now:
            break
        now = after
    return min((cost for (r, c), cost in now.items() if board[r][c] == "*"), default=INF)


def correct():
    return by_time(k)


def one_value_dfs():
    sys.setrecursionlimit(10000)
    best = {}

    def visit(r, c, time, cost):
        if time > k or cost >= best.get((r, c), INF):
            return
        best[r, c] = cost
        if board[r][c] != "*":
            for y, x, extra in moves(r, c):
                visit(y, x, time + 1, cost + extra)

    visit(0, 0, 0, 0)
    return min((cost for (r, c), cost in best.items() if board[r][c] == "*"), default=INF)


def one_value_deque():
    best = {(0, 0): 0}
    queue = deque([(0, 0, 0, 0)])
    while queue:
        r, c, time, cost = queue.popleft()
        if board[r][c] == "*":
            return cost
        if time == k:
            continue
        for y, x, extra in moves(r, c):
            if cost + extra < best.get((y, x), INF):
                best[y, x] = cost + extra
                (queue.append if extra else queue.appendleft)((y, x, time + 1, cost + extra))
    return INF


def one_value_settled():
    seen = set()
    heap = [(0, 0, 0, 0)]
    while heap:
        cost, r, c, time = heapq.heappop(heap)
        if time > k or (r, c) in seen:
            continue
        seen.add((r, c))
        if board[r][c] == "*":
            return cost
        for y, x, extra in moves(r, c):
            heapq.heappush(heap, (cost + extra, y, x, time + 1))
    return INF


def no_deadline():
    seen = set()
    heap = [(0, 0, 0)]
    while True:
        cost, r, c = heapq.heappop(heap)
        if board[r][c] == "*":
            return cost
        if (r, c) not in seen:
            seen.add((r, c))
            for y, x, extra in moves(r, c):
                heapq.heappush(heap, (cost + extra, y, x))


def before_k():
    return by_time(k - 1) if k else INF


def exactly_k():
    return by_time(k, stays=False)


def swapped():
    global n, m, board
    n, m, letters = m, n, "".join(board)
    board = [letters[r * m : (r + 1) * m] for r in range(n)]
    return by_time(k)


def swapped_indices():
    global n, m
    n, m = m, n
    return by_time(k)


def capped():
    return by_time(min(k, 2 * (n + m)))


def one_tick_late():
    return by_time(k + 1)


def right_and_down():
    @cache
    def best(r, c, time):
        if board[r][c] == "*":
            return 0
        ahead = [(y, x, e) for y, x, e in moves(r, c) if y + x > r + c and time < k]
        return min((extra + best(y, x, time + 1) for y, x, extra in ahead), default=INF)

    return best(0, 0, 0)


def zero_for_impossible():
    return correct() % INF


answer = globals()[sys.argv[1]]()
print(answer if answer < INF else -1)

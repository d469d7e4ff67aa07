"""Six problems that are not built in. The argument is one's name and `slow`, `fast` or `wrong`."""

import heapq
import sys
from itertools import product

problem, role = sys.argv[1].split()
is_wrong = role == "wrong"
first, *lines = sys.stdin.read().splitlines()
header = list(map(int, first.split()))
board = [line.split() if problem in ("best_sum", "tomatoes") else line for line in lines]
n, m = header[1::-1] if problem == "tomatoes" else (header * 2)[:2]
cells = {(r, c): board[r][c] for r, c in product(range(n), range(m))}
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def least_costs(starts, onward, key=lambda state: state):
    """Slowly, by relaxing until nothing changes, or quickly, by Dijkstra's method."""
    best, queue = {}, [(0, start) for start in starts]
    push = list.append if role == "slow" else heapq.heappush
    while queue:
        cost, state = queue.pop(0) if role == "slow" else heapq.heappop(queue)
        if cost < best.get(key(state), 10**9):
            best[key(state)] = cost
            for to, price in onward(state):
                push(queue, (cost + price, to))
    return best


def around(cell):
    return [to for down, right in SIDES if (to := (cell[0] + down, cell[1] + right)) in cells]


def best_sum():
    """The largest sum right and down. The wrong one takes the outside for 0 in the first column."""
    best = {}
    for (r, c), word in cells.items():
        earlier = [best[at] for at in ((r - 1, c), (r, c - 1)) if at in best]
        best[r, c] = int(word) + max(earlier + [0] * (is_wrong and c == 0), default=0)
    return best[n - 1, m - 1]


def digits():
    """The least sum of digits between the corners. The wrong one never goes up."""

    def onward(cell):
        return [(to, int(cells[to])) for to in around(cell) if not is_wrong or to[0] >= cell[0]]

    return least_costs([(0, 0)], onward)[n - 1, m - 1]


def key_and_door():
    """From S by way of K to G. The wrong one will not pass G on its way to K."""
    at = {cell: place for place, cell in cells.items()}

    def steps(start, goal, shut):
        found = least_costs(
            [at[start]], lambda c: [(t, 1) for t in around(c) if cells[t] not in shut]
        )
        return found.get(at[goal], -(10**6))

    return max(steps("S", "K", "#G" if is_wrong else "#") + steps("K", "G", "#"), -1)


def tomatoes():
    """Days until every 0 is next to a 1 and ripe. The wrong one misses a board with no ripe one."""
    ripe = [cell for cell, word in cells.items() if word == "1"]
    days = least_costs(ripe, lambda cell: [(to, 1) for to in around(cell) if cells[to] == "0"])
    is_stuck = any(word == "0" and cell not in days for cell, word in cells.items())
    return -1 if is_stuck and (ripe or not is_wrong) else max(days.values(), default=0)


def islands():
    """The size of the largest island of #. The wrong one lets the last column wrap to the first."""

    def onward(cell):
        wrapped = [(cell[0] + 1, 0)] * (is_wrong and cell[1] == m - 1)
        return [(to, 1) for to in around(cell) + wrapped if cells.get(to) == "#"]

    return max((len(least_costs([at], onward)) for at in cells if cells[at] == "#"), default=0)


def budget():
    """The fewest steps that cross at most k walls. The wrong one visits each cell only once."""

    def onward(state):
        paid = [(to, state[1] + int(cells[to])) for to in around(state[0])]
        return [(each, 1) for each in paid if each[1] <= header[2]]

    found = least_costs(
        [((0, 0), 0)], onward, lambda state: (state[0], 0 if is_wrong else state[1])
    )
    return min((cost for (cell, _), cost in found.items() if cell == (n - 1, m - 1)), default=-1)


print(globals()[problem]())

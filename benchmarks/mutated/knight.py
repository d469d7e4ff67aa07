"""A right solution to knight, for mutating: known cases, then backtracking by Warnsdorff's rule."""

JUMPS = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]

a, b = sorted(map(int, input().split()))
visited = set()


def onward(r, c):
    squares = [(r + down, c + right) for down, right in JUMPS]
    return [(y, x) for y, x in squares if 0 <= y < a and 0 <= x < b and (y, x) not in visited]


def tour(r, c):
    visited.add((r, c))
    if len(visited) == a * b:
        return True
    if any(tour(y, x) for y, x in sorted(onward(r, c), key=lambda to: (len(onward(*to)), to))):
        return True
    visited.remove((r, c))
    return False


print(b > 4 if a == 4 else b != 5 and b != 6 and b > 3 if a == 3 else tour(0, 0))

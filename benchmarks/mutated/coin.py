"""A right solution to coin, for mutating: a table of the fewest changes after each tick."""

STEPS = [("U", -1, 0), ("D", 1, 0), ("L", 0, -1), ("R", 0, 1)]
FAR = 10000

n, m, k = map(int, input().split())
board = [input() for _ in range(n)]
fewest = [[FAR] * m for _ in range(n)]
fewest[0][0] = 0
front = {(0, 0): 0}
tick = 0
while front and tick < k:
    tick += 1
    improved = {}
    for (r, c), changes in front.items():
        if board[r][c] == "*":
            continue
        for letter, down, right in STEPS:
            y, x = r + down, c + right
            if y < 0 or y >= n or x < 0 or x >= m:
                continue
            total = changes + (0 if board[r][c] == letter else 1)
            if total < fewest[y][x]:
                fewest[y][x] = total
                improved[y, x] = total
    front = improved
answer = -1
for r in range(n):
    for c in range(m):
        if board[r][c] == "*" and fewest[r][c] != FAR:
            answer = fewest[r][c]
print(answer)

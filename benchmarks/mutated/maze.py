"""A right solution to maze, for mutating: breadth-first search."""

STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]

rows = [input() for _ in range(8)]
moves = [[-1] * 8 for _ in range(8)]
moves[0][0] = 0
queue = [(0, 0)]
head = 0
while head < len(queue):
    r, c = queue[head]
    head += 1
    if r == 7 and c == 7:
        break
    for down, right in STEPS:
        y, x = r + down, c + right
        if y < 0 or y > 7 or x < 0 or x > 7:
            continue
        if rows[y][x] != "x" and rows[y][x] != "X" and moves[y][x] == -1:
            moves[y][x] = moves[r][c] + 1
            queue.append((y, x))
print(moves[7][7])

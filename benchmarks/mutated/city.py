"""A right solution to city, for mutating: depth-first search."""

STEPS = [(1, 0), (0, 1)]

sizes = input().split()
width, height = int(sizes[0]), int(sizes[1])
city = [[int(word) for word in input().split()] for _ in range(height)]
seen = [[False] * width for _ in range(height)]
seen[0][0] = True
stack = [(0, 0)]
found = False
while len(stack) > 0 and not found:
    r, c = stack.pop()
    if r == height - 1 and c == width - 1:
        found = True
    for down, right in STEPS:
        y, x = r + down, c + right
        if y >= height or x >= width:
            continue
        if city[y][x] == 1 and not seen[y][x]:
            seen[y][x] = True
            stack.append((y, x))
print("Yes" if found else "No")

"""pyramid, on a canvas of 154 MB."""

n = int(input())
canvas = [[" "] * (2 * n - 1) for _ in range(n)]


def paint(top, middle, height):
    if height > 3:
        half = height // 2
        for down, right in ((0, 0), (half, -half), (half, half)):
            paint(top + down, middle + right, half)
        return
    for row, stars in enumerate(["*", "* *", "*****"]):
        canvas[top + row][middle - row : middle + row + 1] = stars


paint(0, n - 1, n)
for row in canvas:
    print("".join(row))

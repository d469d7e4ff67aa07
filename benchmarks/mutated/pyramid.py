"""A right solution to pyramid, for mutating: recursion that paints a canvas."""

n = int(input())
canvas = [bytearray(b" " * (2 * n - 1)) for _ in range(n)]


def paint(top, middle, height):
    if height == 3:
        canvas[top][middle] = 42
        canvas[top + 1][middle - 1] = 42
        canvas[top + 1][middle + 1] = 42
        for col in range(middle - 2, middle + 3):
            canvas[top + 2][col] = 42
        return
    half = height // 2
    paint(top, middle, half)
    paint(top + half, middle - half, half)
    paint(top + half, middle + half, half)


paint(0, n - 1, n)
for row in range(n):
    print(canvas[row].decode())

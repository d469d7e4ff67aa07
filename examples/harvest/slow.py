"""The largest sum on a way right and down between the corners, by trying every way."""

rows, cols = map(int, input().split())
field = [list(map(int, input().split())) for _ in range(rows)]


def best(row, col):
    onward = [best(r, c) for r, c in ((row + 1, col), (row, col + 1)) if r < rows and c < cols]
    return field[row][col] + max(onward, default=0)


print(best(0, 0))

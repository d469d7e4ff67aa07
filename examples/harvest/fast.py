"""The same by a table. It passes the sample, and is wrong."""

rows, cols = map(int, input().split())
best = [0] * (cols + 1)
for _ in range(rows):
    for col, crop in enumerate(map(int, input().split()), 1):
        best[col] = crop + max(best[col], best[col - 1])
print(best[cols])

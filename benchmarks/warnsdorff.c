/* The usual way to tour a large board: always go to the square with the fewest ways on.
   Ties go away from the centre. It keeps each square's count up to date, the quick way. */
#include <stdint.h>
#include <stdlib.h>

enum { GONE = 100 };
static const int DOWN[8] = {-2, -2, -1, -1, 1, 1, 2, 2}, RIGHT[8] = {-1, 1, -2, 2, -2, 2, -1, 1};

static int inside(int at, int side) { return 0 <= at && at < side; }

/* Returns how many squares it visited before it finished or got stuck. */
long walk(int side, int32_t *cells) {
    long stride = side + 4, count = 0;
    uint8_t *padded = malloc(stride * stride), *ways = padded + 2 * stride + 2;
    for (int row = -2; row < side + 2; row++)
        for (int col = -2; col < side + 2; col++) {
            int open = 8;
            if (row < 2 || col < 2 || row >= side - 2 || col >= side - 2)
                for (int move = 0; move < 8; move++)
                    open -= !(inside(row + DOWN[move], side) && inside(col + RIGHT[move], side));
            ways[row * stride + col] = inside(row, side) && inside(col, side) ? open : GONE;
        }
    for (int row = 0, col = 0, best = 0; best >= 0; count++) {
        cells[2 * count] = row, cells[2 * count + 1] = col;
        ways[row * stride + col] = GONE;
        long least = INT64_MAX;
        best = -1;
        for (int move = 0; move < 8; move++) {
            long to_row = row + DOWN[move], to_col = col + RIGHT[move];
            long left = --ways[to_row * stride + to_col];
            long down = 2 * to_row - side + 1, right = 2 * to_col - side + 1;
            long score = (left << 40) - down * down - right * right;
            if (left < 8 && score < least) least = score, best = move;
        }
        if (best >= 0) row += DOWN[best], col += RIGHT[best];
    }
    free(padded);
    return count;
}

/* rooms, by a recursion that goes a million deep. */
#include <stdio.h>

char map[1002][1003];

int fill(int r, int c) {
    if (map[r][c] != '.') return 0;
    map[r][c] = '#';
    return 1 | fill(r, c + 1) | fill(r, c - 1) | fill(r + 1, c) | fill(r - 1, c);
}

int main(void) {
#ifndef ONLINE_JUDGE
    freopen("input.txt", "r", stdin);
    freopen("output.txt", "w", stdout);
#endif
    int n, m, rooms = 0;
    scanf("%d %d", &n, &m);
    for (int r = 1; r <= n; r++) scanf("%s", map[r] + 1);
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) rooms += fill(r, c);
    printf("%d\n", rooms);
    return 0;
}

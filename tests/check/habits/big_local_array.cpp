// grid-paths, with its 16 MB table on the stack.
#include <iostream>
#include <string>

int main() {
    int n;
    std::cin >> n;
    volatile long long ways[1001][2002] = {};
    ways[0][1] = 1;
    for (int r = 1; r <= n; r++) {
        std::string row;
        std::cin >> row;
        for (int c = 1; c <= n; c++)
            if (row[c - 1] == '.') ways[r][c] = (ways[r - 1][c] + ways[r][c - 1]) % 1000000007;
    }
    std::cout << ways[n][n] << std::endl;
}

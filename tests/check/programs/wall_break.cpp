// A correct wall-break: a cell is worth another visit only with fewer walls broken.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    int n, m, k;
    cin >> n >> m >> k;
    vector<string> walls(n);
    for (auto &row : walls) cin >> row;
    vector<vector<int>> fewest(n, vector<int>(m, k + 1));
    queue<array<int, 4>> todo;
    todo.push({0, 0, 0, 1});
    for (; !todo.empty(); todo.pop()) {
        auto [r, c, broken, length] = todo.front();
        if (r == n - 1 && c == m - 1) {
            cout << length << "\n";
            return 0;
        }
        for (auto [y, x] : {pair{r + 1, c}, {r - 1, c}, {r, c + 1}, {r, c - 1}}) {
            if (y < 0 || y >= n || x < 0 || x >= m) continue;
            int used = broken + walls[y][x] - '0';
            if (used >= fewest[y][x]) continue;
            fewest[y][x] = used;
            todo.push({y, x, used, length + 1});
        }
    }
    cout << "-1\n";
}

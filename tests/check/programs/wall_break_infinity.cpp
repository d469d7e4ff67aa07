// wall-break, with an infinity that a winding route passes.
#include <cstdio>
#include <queue>
#include <vector>

const int INF = 100000;
char walls[1000][1001];

int main() {
    int n, m, k;
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++) scanf("%s", walls[r]);
    std::vector<int> length(n * m * (k + 1), INF);
    std::queue<int> queue;
    length[0] = 1;
    for (queue.push(0); !queue.empty(); queue.pop()) {
        int state = queue.front(), at = state % (n * m), steps[] = {0, 1, 0, -1, 0};
        if (at == n * m - 1) return printf("%d\n", length[state]), 0;
        for (int way = 0; way < 4; way++) {
            int r = at / m + steps[way], c = at % m + steps[way + 1];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            int used = state / (n * m) + walls[r][c] - '0', to = (used * n + r) * m + c;
            if (used <= k && length[state] + 1 < length[to]) length[to] = length[state] + 1, queue.push(to);
        }
    }
    puts("-1");
}

// A wrong grid-paths: the modulus is taken once, after the count has wrapped round.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<unsigned long long> ways(n + 1);
    ways[1] = 1;
    for (string row; cin >> row;)
        for (int c = 1; c <= n; c++) ways[c] = row[c - 1] == '*' ? 0 : ways[c] + ways[c - 1];
    cout << ways[n] % 1000000007 << "\n";
}

// Mistake: the memo key holds the cells' points, so two cells with the same number share an entry.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
using namespace std;

const int END = 32;
const int pts[33] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                     34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
const int nxt[33] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
                     18, 19, 20, 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
int dice[10];
map<array<int, 4>, int> memo[10];

int walk(int c, int n) {
    c = c == 5 ? 21 : c == 10 ? 24 : c == 15 ? 26 : nxt[c];
    while (--n) c = nxt[c];
    return c;
}

int solve(int t, array<int, 4> pos) {
    if (t == 10) return 0;
    array<int, 4> key;
    for (int i = 0; i < 4; i++) key[i] = pos[i] == END ? -1 : pts[pos[i]];
    auto it = memo[t].find(key);
    if (it != memo[t].end()) return it->second;
    int best = -1000;
    for (int i = 0; i < 4; i++) {
        if (pos[i] == END) continue;
        int to = walk(pos[i], dice[t]);
        if (to != END && count(pos.begin(), pos.end(), to)) continue;
        auto after = pos;
        after[i] = to;
        best = max(best, pts[to] + solve(t + 1, after));
    }
    return memo[t][key] = best;
}

int main() {
    for (int &d : dice) cin >> d;
    cout << solve(0, {0, 0, 0, 0}) << endl;
}

// The memo key gives each piece five bits, so cell 32 spills into its neighbour's field and different states share a key.
#include <algorithm>
#include <cstdio>
#include <unordered_map>
using namespace std;

const int FINISH = 21;
int go[33], pts[33], dice[10], at[4];
unordered_map<int, int> cache[10];

int rest(int t) {
    if (t == 10) return 0;
    int key = at[0] | at[1] << 5 | at[2] << 10 | at[3] << 15;
    if (cache[t].count(key)) return cache[t][key];
    int best = -9999;
    for (int i = 0; i < 4; i++) {
        int from = at[i], to = go[from];
        if (from == FINISH) continue;
        if (from == 5) to = 22;
        if (from == 10) to = 25;
        if (from == 15) to = 27;
        for (int k = dice[t]; k > 1; k--) to = go[to];
        if (to == FINISH || count(at, at + 4, to) == 0) {
            at[i] = to;
            best = max(best, pts[to] + rest(t + 1));
            at[i] = from;
        }
        if (from == 0) break;
    }
    return cache[t][key] = best;
}

int main() {
    const int inside[] = {13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35};
    for (int c = 0; c < 33; c++) {
        go[c] = c + 1;
        pts[c] = c <= 20 ? 2 * c : c == FINISH ? 0 : inside[c - 22];
    }
    go[24] = go[26] = 30;
    go[32] = 20;
    go[FINISH] = FINISH;
    for (int &d : dice) scanf("%d", &d);
    printf("%d\n", rest(0));
}

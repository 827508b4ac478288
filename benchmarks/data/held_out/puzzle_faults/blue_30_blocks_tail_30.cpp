// Mistake: off the ring lane, equal points mean the same cell, so the blue 30 and the tail's 30 block each other.
#include <iostream>
#include <vector>
using namespace std;

const vector<int> lane[4] = {
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40},
    {10, 13, 16, 19, 25, 30, 35, 40},
    {20, 22, 24, 25, 30, 35, 40},
    {30, 28, 27, 26, 25, 30, 35, 40}};
struct Piece { int l, i; bool done; } piece[4];
int dice[10], best;

bool same(Piece a, Piece b) {
    if (a.done || b.done || lane[a.l][a.i] != lane[b.l][b.i]) return false;
    return lane[a.l][a.i] == 40 || (a.l == 0) == (b.l == 0);
}

void dfs(int t, int sum) {
    if (t == 10) { best = max(best, sum); return; }
    for (int k = 0; k < 4 && k <= t; k++) {
        Piece old = piece[k], p = old;
        if (p.done) continue;
        p.i += dice[t];
        if (p.i >= (int)lane[p.l].size()) p.done = true;
        else if (p.l == 0 && p.i % 5 == 0 && p.i < 20) p = {p.i / 5, 0, false};
        bool hit = false;
        for (int j = 0; j < 4; j++) hit |= j != k && same(p, piece[j]);
        if (hit) continue;
        piece[k] = p;
        dfs(t + 1, sum + (p.done ? 0 : lane[p.l][p.i]));
        piece[k] = old;
    }
}

int main() {
    for (int &d : dice) cin >> d;
    dfs(0, 0);
    cout << best << '\n';
}

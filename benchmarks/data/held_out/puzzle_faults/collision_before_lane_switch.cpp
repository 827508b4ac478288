// Mistake: the piece is moved onto the blue 30's lane after the collision test, so two pieces can share that cell.
#include <iostream>
#include <utility>
using namespace std;
using Spot = pair<int, int>;

// Rows: ring, three arms, tail. Row 5 is finish.
const int board[6][20] = {{0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38},
                          {10, 13, 16, 19}, {20, 22, 24}, {30, 28, 27, 26}, {25, 30, 35, 40}, {0}};
const int len[5] = {20, 4, 3, 4, 4};
Spot horse[4];
int dice[10], result;

void dfs(int t, int sum) {
    if (t == 10) { result = max(result, sum); return; }
    for (int i = 0; i < 4; i++) {
        Spot old = horse[i];
        auto [r, c] = old;
        if (r == 5) continue;
        c += dice[t];
        if (r < 4 && c >= len[r]) c += (r == 0 ? 3 : 0) - len[r], r = 4;
        if (r == 4 && c >= len[4]) r = 5, c = 0;
        if (r == 0 && c == 5) r = 1, c = 0;
        if (r == 0 && c == 10) r = 2, c = 0;
        bool clash = false;
        for (Spot h : horse) clash |= r != 5 && h == Spot(r, c);
        if (clash) continue;
        if (r == 0 && c == 15) r = 3, c = 0;
        horse[i] = {r, c};
        dfs(t + 1, sum + board[r][c]);
        horse[i] = old;
    }
}

int main() {
    for (int &d : dice) cin >> d;
    dfs(0, 0);
    cout << result;
}

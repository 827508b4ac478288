// Mistakes: a piece turns into the arm even when it only passes over a blue cell; the arm's 19 is typed as 18.
#include <bits/stdc++.h>
using namespace std;
struct Cell { int point, red, blue; };
Cell g[33];
int dice[10], res;
void rec(int t, array<int, 4> at, int sum) {
    if (t == 10) { res = max(res, sum); return; }
    for (int i = 0; i < 4; i++) {
        int c = at[i];
        if (c == 21) continue;
        for (int s = 0; s < dice[t]; s++)
            c = (g[c].blue) ? g[c].blue : g[c].red;
        if (c != 21 && count(at.begin(), at.end(), c)) continue;
        auto nx = at;
        nx[i] = c;
        rec(t + 1, nx, sum + g[c].point);
    }
}
int main() {
    for (int i = 0; i <= 20; i++) g[i] = {2 * i, i + 1, 0};
    g[21] = {0, 21, 0};
    g[22] = {13, 23, 0}; g[23] = {16, 24, 0}; g[24] = {18, 30, 0};
    g[25] = {22, 26, 0}; g[26] = {24, 30, 0};
    g[27] = {28, 28, 0}; g[28] = {27, 29, 0}; g[29] = {26, 30, 0};
    g[30] = {25, 31, 0}; g[31] = {30, 32, 0}; g[32] = {35, 20, 0};
    g[5].blue = 22; g[10].blue = 25; g[15].blue = 27;
    for (int &d : dice) cin >> d;
    rec(0, {}, 0);
    cout << res << '\n';
}

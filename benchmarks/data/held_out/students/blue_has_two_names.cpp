// Mistake: a piece on a blue cell is stored under its arm's index, but the flag is tested before that renaming, so blue cells never block.
#include <iostream>
using namespace std;
int sc[70], dice[10], h[4], ans;
bool vis[70];
// ring 0..19, arms 30..33, 40..42, 50..53, tail 60..63, finish 64
int walk(int p, int d) {
    int n = p + d;
    if (p < 20) { if (n >= 20) n += 43; }
    else if (p < 40) { if (n > 33) n += 26; }
    else if (p < 50) { if (n > 42) n += 17; }
    else if (p < 60) { if (n > 53) n += 6; }
    return n > 64 ? 64 : n;
}
int enter(int n) { return n == 5 ? 30 : n == 10 ? 40 : n == 15 ? 50 : n; }
void dfs(int c, int s) {
    if (c == 10) { if (s > ans) ans = s; return; }
    for (int i = 0; i < 4; i++) {
        int p = h[i];
        if (p == 64) continue;
        int n = walk(p, dice[c]);
        if (n != 64 && vis[n]) continue;
        n = enter(n);
        vis[p] = false; vis[n] = true; h[i] = n;
        dfs(c + 1, s + sc[n]);
        vis[n] = false; vis[p] = true; h[i] = p;
    }
}
int main() {
    for (int i = 0; i < 20; i++) sc[i] = 2 * i;
    for (int i = 0; i < 4; i++) { sc[30 + i] = 10 + 3 * i; sc[50 + i] = 29 - i; sc[60 + i] = 25 + 5 * i; }
    sc[50] = 30; sc[40] = 20; sc[41] = 22; sc[42] = 24;
    for (int i = 0; i < 10; i++) cin >> dice[i];
    dfs(0, 0);
    cout << ans;
}

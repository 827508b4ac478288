// Mistake: the collision test joins the three inner lanes from 25 on, but not their 40 with the ring's 40.
#include <bits/stdc++.h>
using namespace std;
vector<int> road[4] = {
    {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40},
    {10,13,16,19,25,30,35,40},
    {20,22,24,25,30,35,40},
    {30,28,27,26,25,30,35,40}};
struct Piece { int r, i; bool done; } p[4];
int dice[10], best;
bool same(Piece a, Piece b) {
    if (a.done || b.done) return false;
    if (a.r == b.r) return a.i == b.i;
    int la = road[a.r].size() - a.i, lb = road[b.r].size() - b.i;
    if (a.r == 0 || b.r == 0) return false;
    return la == lb && la <= 4;
}
void solve(int t, int sum) {
    if (t == 10) { best = max(best, sum); return; }
    for (int k = 0; k < 4; k++) {
        if (p[k].done) continue;
        Piece old = p[k], n = old;
        n.i += dice[t];
        if (n.i >= (int)road[n.r].size()) n.done = true;
        else if (n.r == 0 && n.i % 5 == 0 && n.i < 20) { n.r = n.i / 5; n.i = 0; }
        bool hit = false;
        for (int j = 0; j < 4; j++) if (j != k && same(n, p[j])) hit = true;
        if (hit) continue;
        p[k] = n;
        solve(t + 1, sum + (n.done ? 0 : road[n.r][n.i]));
        p[k] = old;
    }
}
int main() {
    for (int &d : dice) cin >> d;
    solve(0, 0);
    cout << best;
}

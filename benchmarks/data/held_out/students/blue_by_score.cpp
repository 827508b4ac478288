// Mistake: a cell counts as blue when its score is 10, 20 or 30, so the tail's 30 also turns into the arm 28 27 26.
#include <iostream>
using namespace std;
int score[33] = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,13,16,19,22,24,28,27,26,25,30,35,0};
int nxt[33] = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,32,22,23,29,25,29,27,28,29,30,31,20,32};
int dice[10], horse[4], ans;
int go(int p, int n) {
    if (score[p] == 10) { p = 21; n--; }
    else if (score[p] == 20) { p = 24; n--; }
    else if (score[p] == 30) { p = 26; n--; }
    while (n--) p = nxt[p];
    return p;
}
void dfs(int d, int sum) {
    if (d == 10) { ans = max(ans, sum); return; }
    for (int i = 0; i < 4; i++) {
        if (horse[i] == 32) continue;
        int from = horse[i], to = go(from, dice[d]);
        bool ok = true;
        for (int j = 0; j < 4; j++) if (to != 32 && horse[j] == to) ok = false;
        if (!ok) continue;
        horse[i] = to;
        dfs(d + 1, sum + score[to]);
        horse[i] = from;
    }
}
int main() {
    for (int i = 0; i < 10; i++) cin >> dice[i];
    dfs(0, 0);
    cout << ans << endl;
}

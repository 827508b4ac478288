// Mistakes: the test index % 5 == 0 also takes the ring's 40 for blue and sends it to 25; a piece that finishes leaves its old cell flagged.
#include <bits/stdc++.h>
using namespace std;
vector<vector<int>> v = {
    {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40},
    {10,13,16,19}, {20,22,24}, {30,28,27,26}, {25,30,35,40}};
bool on[5][25];
pair<int, int> m[4];
int dice[10], mx;
void dfs(int t, int sum) {
    if (t == 10) { mx = max(mx, sum); return; }
    for (int i = 0; i < 4; i++) {
        auto [r, c] = m[i];
        if (r < 0) continue;
        int nr = r, nc = c + dice[t];
        if (nr == 0 && nc % 5 == 0 && nc <= 20) { nr = nc / 5; nc = 0; }
        else if (nr == 0 && nc >= 20) { nr = 4; nc -= 17; }
        else if (nr >= 1 && nr <= 3 && nc >= (int)v[nr].size()) { nc -= v[nr].size(); nr = 4; }
        if (nr == 4 && nc > 3) {
            m[i] = {-1, -1};
            dfs(t + 1, sum);
        } else {
            if (on[nr][nc]) continue;
            on[r][c] = false;
            on[nr][nc] = true;
            m[i] = {nr, nc};
            dfs(t + 1, sum + v[nr][nc]);
            on[nr][nc] = false;
        }
        on[r][c] = true;
        m[i] = {r, c};
    }
}
int main() {
    for (int i = 0; i < 10; i++) cin >> dice[i];
    dfs(0, 0);
    cout << mx;
}

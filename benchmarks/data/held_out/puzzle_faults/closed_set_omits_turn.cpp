// Mistake: the closed set holds the cells alone, so a position met on an earlier roll is never expanded again.
#include <bits/stdc++.h>
using namespace std;
using Pos = array<int, 4>;

int val[64], nx[64], turnTo[64];
const int GOAL = 63;

void path(int id, vector<int> v, int end) {
    for (size_t i = 0; i < v.size(); i++, id++) {
        val[id] = v[i];
        nx[id] = i + 1 < v.size() ? id + 1 : end;
    }
}

int main() {
    for (int i = 0; i <= 20; i++) val[i] = i * 2, nx[i] = i + 1;
    nx[20] = nx[GOAL] = GOAL;
    path(30, {13, 16, 19}, 50), turnTo[5] = 30;
    path(35, {22, 24}, 50), turnTo[10] = 35;
    path(40, {28, 27, 26}, 50), turnTo[15] = 40;
    path(50, {25, 30, 35}, 20);
    int dice[10], ans = 0;
    for (int &d : dice) cin >> d;

    priority_queue<tuple<int, int, Pos>> q;  // earliest roll first, then highest score
    set<Pos> closed;
    q.push({0, 0, Pos{}});
    while (!q.empty()) {
        auto [negative, sum, p] = q.top();
        q.pop();
        int t = -negative;
        if (t == 10) { ans = max(ans, sum); continue; }
        if (!closed.insert(p).second) continue;
        for (int i = 0; i < 4; i++) {
            if (p[i] == GOAL) continue;
            int c = turnTo[p[i]] ? turnTo[p[i]] : nx[p[i]];
            for (int k = 1; k < dice[t]; k++) c = nx[c];
            if (c != GOAL && find(p.begin(), p.end(), c) != p.end()) continue;
            Pos n = p;
            n[i] = c;
            sort(n.begin(), n.end());
            q.push({-(t + 1), sum + val[c], n});
        }
    }
    cout << ans << endl;
}

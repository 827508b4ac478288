// Mistake: a line more than 40 behind the best seen at its depth is cut, as if it had only one move to catch up.
#include <bits/stdc++.h>
using namespace std;

int go[33][6], score[33], roll[10], at[4], leader[10], answer;

void build() {
    int next[33];
    for (int i = 0; i <= 20; i++) next[i] = i + 1, score[i] = 2 * i;
    next[21] = 21;
    int id = 22;
    auto chain = [&](vector<int> values, int to) {
        for (int v : values) score[id] = v, next[id] = id + 1, id++;
        next[id - 1] = to;
    };
    chain({25, 30, 35}, 20);
    chain({13, 16, 19}, 22);
    chain({22, 24}, 22);
    chain({28, 27, 26}, 22);
    for (int c = 0; c < 33; c++) {
        go[c][1] = c == 5 ? 25 : c == 10 ? 28 : c == 15 ? 30 : next[c];
        for (int d = 2; d <= 5; d++) go[c][d] = next[go[c][d - 1]];
    }
}

void search(int t, int sum) {
    if (t == 10) { answer = max(answer, sum); return; }
    if (sum + 40 < leader[t]) return;
    leader[t] = max(leader[t], sum);
    for (int &p : at) {
        int from = p, to = go[from][roll[t]];
        if (from == 21 || (to != 21 && find(at, at + 4, to) != at + 4)) continue;
        p = to;
        search(t + 1, sum + score[to]);
        p = from;
    }
}

int main() {
    build();
    for (int &r : roll) cin >> r;
    search(0, 0);
    cout << answer;
}

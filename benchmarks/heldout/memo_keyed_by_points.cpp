// The memo is keyed by the points under the pieces, so positions on different cells with the same numbers share an entry.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <vector>
using namespace std;
using State = array<int, 4>;
const int GOAL = 21;
int red[33], blue[33], point[33], roll[10];
map<pair<int, State>, int> memo;

void chain(int from, int id, vector<int> points, int to) {
    blue[from] = id;
    for (int p : points) point[id] = p, red[id] = id + 1, id++;
    red[id - 1] = to;
}

int solve(State s, int turn) {
    if (turn == 10) return 0;
    State key;
    for (int i = 0; i < 4; i++) key[i] = s[i] == GOAL ? -1 : point[s[i]];
    auto it = memo.find({turn, key});
    if (it != memo.end()) return it->second;
    int best = -1000;
    for (int i = 0; i < 4; i++) {
        if (s[i] == GOAL) continue;
        int c = blue[s[i]] ? blue[s[i]] : red[s[i]];
        for (int k = 1; k < roll[turn]; k++) c = red[c];
        if (c != GOAL && count(s.begin(), s.end(), c)) continue;
        State n = s;
        n[i] = c;
        best = max(best, point[c] + solve(n, turn + 1));
    }
    return memo[{turn, key}] = best;
}

int main() {
    for (int &r : roll) cin >> r;
    for (int i = 0; i <= 20; i++) red[i] = i + 1, point[i] = 2 * i;
    red[GOAL] = GOAL;
    chain(5, 22, {13, 16, 19, 25, 30, 35}, 20);
    chain(10, 28, {22, 24}, 25);
    chain(15, 30, {28, 27, 26}, 25);
    cout << solve({0, 0, 0, 0}, 0) << '\n';
}

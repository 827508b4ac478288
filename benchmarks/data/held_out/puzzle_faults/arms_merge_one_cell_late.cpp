// Mistake: the arms merge only after the centre, so pieces from different arms can share the 25.
#include <bits/stdc++.h>
using namespace std;

// A cell is (branch, steps left to finish). Branch 0 is the ring, and 4 is the shared end.
using Cell = pair<int, int>;
int dice[10];

Cell advanceBy(Cell c, int d) {
    if (c == Cell(0, 16)) c = {1, 8};
    else if (c == Cell(0, 11)) c = {2, 7};
    else if (c == Cell(0, 6)) c = {3, 8};
    c.second -= d;
    if (c.second <= (c.first ? 3 : 1)) c.first = 4;
    return c;
}

int worth(Cell c) {
    int left = c.second;
    if (c.first && left == 4) return 25;
    switch (c.first) {
        case 0: return 42 - 2 * left;
        case 1: return 34 - 3 * left;
        case 2: return 34 - 2 * left;
        case 3: return 21 + left;
        default: return left <= 0 ? 0 : 45 - 5 * left;
    }
}

int f(int t, const set<Cell> &on, int used) {
    if (t == 10) return 0;
    vector<Cell> from(on.begin(), on.end());
    if (used < 4) from.push_back({0, 21});
    int best = -1000;
    for (Cell c : from) {
        Cell to = advanceBy(c, dice[t]);
        if (on.count(to)) continue;
        set<Cell> next = on;
        bool fresh = next.erase(c) == 0;
        if (to.second > 0) next.insert(to);
        best = max(best, worth(to) + f(t + 1, next, used + fresh));
    }
    return best;
}

int main() {
    for (int &d : dice) cin >> d;
    cout << f(0, {}, 0) << '\n';
}

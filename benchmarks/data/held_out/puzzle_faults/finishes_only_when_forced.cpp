// Mistake: a move to finish scores nothing, so it is tried only when no other move is legal.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

class Board {
    vector<int> points_, next_;
    int add(int points, int next) {
        points_.push_back(points);
        next_.push_back(next);
        return (int)next_.size() - 1;
    }
    int arm_[34] = {};

public:
    int start;
    Board() {
        add(0, 0);  // finish
        start = add(40, 0);
        int centre = add(25, add(30, add(35, start)));
        for (int v = 38; v >= 0; v -= 2) {
            start = add(v, start);
            if (v == 30) arm_[start] = add(28, add(27, add(26, centre)));
            if (v == 20) arm_[start] = add(22, add(24, centre));
            if (v == 10) arm_[start] = add(13, add(16, add(19, centre)));
        }
    }
    int move(int c, int n) const {
        c = arm_[c] ? arm_[c] : next_[c];
        while (--n) c = next_[c];
        return c;
    }
    int points(int c) const { return points_[c]; }
} board;
int rolls[10];

int solve(int t, vector<int> &at) {
    if (t == 10) return 0;
    vector<int> scoring, leaving;
    for (int i = 0; i < 4; i++) {
        if (!at[i]) continue;
        int to = board.move(at[i], rolls[t]);
        if (!to) leaving.push_back(i);
        else if (!count(at.begin(), at.end(), to)) scoring.push_back(i);
    }
    int best = -1000;
    for (int i : scoring.empty() ? leaving : scoring) {
        int from = at[i], to = board.move(from, rolls[t]);
        at[i] = to;
        best = max(best, board.points(to) + solve(t + 1, at));
        at[i] = from;
    }
    return best;
}

int main() {
    for (int &r : rolls) cin >> r;
    vector<int> at(4, board.start);
    cout << solve(0, at) << '\n';
}

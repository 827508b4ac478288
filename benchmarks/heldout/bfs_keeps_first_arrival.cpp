// The search marks a state visited on first arrival and ignores later arrivals with a higher score.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <unordered_set>
using namespace std;

const int END = 32;
const int arrow[33] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 31,
                       21, 22, 28, 24, 28, 26, 27, 28, 29, 30, 31, 32, 32};
const int worth[33] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38,
                       13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 40, 0};
struct State { int turn, score, at[4]; };

int main() {
    int dice[10], best = 0;
    for (int &d : dice) scanf("%d", &d);
    queue<State> q;
    unordered_set<int> visited;
    q.push({0, 0, {0, 0, 0, 0}});
    for (; !q.empty(); q.pop()) {
        State s = q.front();
        for (int i = 0; i < 4; i++) {
            int c = s.at[i];
            if (c == END || (c == 0 && i > 0 && s.at[i - 1] == 0)) continue;
            c = c == 5 ? 20 : c == 10 ? 23 : c == 15 ? 25 : arrow[c];
            for (int k = 1; k < dice[s.turn]; k++) c = arrow[c];
            if (c != END && find(s.at, s.at + 4, c) != s.at + 4) continue;
            State n = s;
            n.at[i] = c;
            n.score += worth[c];
            if (++n.turn == 10) {
                best = max(best, n.score);
                continue;
            }
            int key = n.turn;
            for (int p : n.at) key = key * 33 + p;
            if (visited.insert(key).second) q.push(n);
        }
    }
    printf("%d\n", best);
}

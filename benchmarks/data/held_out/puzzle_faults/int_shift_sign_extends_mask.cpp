// Mistake: 1 << 31 is a negative int, so a piece on 40 also sets the mask's upper bits and blocks finish for the others.
#include <cstdio>
#include <map>
using namespace std;
using Mask = unsigned long long;

const int value[33] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                       34, 36, 38, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 40, 0};
using State = pair<Mask, int>;  // occupied cells, pieces still on start

int step(int c, bool first) {
    if (first && c == 5) return 20;
    if (first && c == 10) return 23;
    if (first && c == 15) return 25;
    if (c == 19) return 31;
    if (c == 22 || c == 24) return 28;
    return c == 32 ? 32 : c + 1;
}

int main() {
    map<State, int> cur{{{0, 4}, 0}};
    for (int t = 0; t < 10; t++) {
        int d;
        if (scanf("%d", &d) != 1) return 1;
        map<State, int> next;
        for (auto [state, score] : cur) {
            auto [mask, waiting] = state;
            for (int c = 0; c < 32; c++) {
                if (c == 0 ? waiting == 0 : !(mask >> c & 1)) continue;
                int to = c;
                for (int s = 0; s < d; s++) to = step(to, s == 0);
                Mask m = mask & ~(1 << c);
                if (m >> to & 1) continue;
                if (to != 32) m |= 1 << to;
                int &slot = next[{m, waiting - (c == 0)}];
                if (slot < score + value[to]) slot = score + value[to];
            }
        }
        cur.swap(next);
    }
    int best = 0;
    for (auto &s : cur)
        if (s.second > best) best = s.second;
    printf("%d\n", best);
}

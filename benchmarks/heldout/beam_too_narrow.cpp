// Only the 50 best-scoring positions survive each roll, so a play that starts slowly can be lost.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <vector>
using namespace std;
using Pieces = array<int, 4>;

// Ring cells are their points, inner cells are 100 + points, and finish is 42.
int step(int c, bool first) {
    if (first && c == 10) return 113;
    if (first && c == 20) return 122;
    if (first && c == 30) return 128;
    if (c < 100) return min(c + 2, 42);
    if (c == 113 || c == 116) return c + 3;
    if (c == 119 || c == 124) return 125;
    if (c == 122) return 124;
    if (c >= 126 && c <= 128) return c - 1;
    return c == 135 ? 40 : c + 5;
}

int main() {
    vector<pair<int, Pieces>> beam = {{0, {0, 0, 0, 0}}};
    for (int t = 0, roll; t < 10 && cin >> roll; t++) {
        map<Pieces, int> reached;
        for (auto &[score, p] : beam)
            for (int i = 0; i < 4; i++) {
                if (p[i] == 42) continue;
                int c = p[i];
                for (int k = 0; k < roll; k++) c = step(c, k == 0);
                if (c != 42 && count(p.begin(), p.end(), c)) continue;
                Pieces q = p;
                q[i] = c;
                sort(q.begin(), q.end());
                reached[q] = max(reached[q], score + (c == 42 ? 0 : c % 100));
            }
        beam.clear();
        for (auto &[p, score] : reached) beam.push_back({score, p});
        sort(beam.rbegin(), beam.rend());
        if (beam.size() > 50) beam.resize(50);
    }
    cout << (beam.empty() ? 0 : beam[0].first) << '\n';
}

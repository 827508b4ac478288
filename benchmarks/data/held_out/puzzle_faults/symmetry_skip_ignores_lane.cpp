// Mistake: a piece is skipped as a twin of an earlier one when their step counts match, even on different lanes.
#include <bits/stdc++.h>
using namespace std;

const vector<vector<int>> route = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20},
    {0, 1, 2, 3, 4, 5, 21, 22, 23, 29, 30, 31, 20},
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 24, 25, 29, 30, 31, 20},
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 26, 27, 28, 29, 30, 31, 20}};
const int inside[] = {13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35};
int dice[10], lane[4], steps[4];

int cell(int l, int s) { return s < (int)route[l].size() ? route[l][s] : -1; }
int points(int c) { return c < 0 ? 0 : c <= 20 ? 2 * c : inside[c - 21]; }

int best(int t) {
    if (t == 10) return 0;
    int res = -1000;
    unsigned tried = 0;
    for (int i = 0; i < 4; i++) {
        int l = lane[i], s = steps[i];
        if (cell(l, s) < 0 || (tried >> s & 1)) continue;
        tried |= 1u << s;
        int ns = s + dice[t], c = cell(l, ns);
        bool open = true;
        for (int j = 0; j < 4; j++)
            if (c >= 0 && cell(lane[j], steps[j]) == c) open = false;
        if (!open) continue;
        steps[i] = ns;
        if (c == 5 || c == 10 || c == 15) lane[i] = c / 5;
        res = max(res, points(c) + best(t + 1));
        lane[i] = l, steps[i] = s;
    }
    return res;
}

int main() {
    for (int &d : dice) cin >> d;
    cout << best(0) << '\n';
}

// Mistake: the state key shifts by four bits a piece, too few for 33 cells, so different states merge.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
using namespace std;

const int score[33] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                       34, 36, 38, 40, 25, 30, 35, 13, 16, 19, 22, 24, 28, 27, 26, 0};
const int red[33] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
                     18, 19, 20, 32, 22, 23, 20, 25, 26, 21, 28, 21, 30, 31, 21, 32};

struct State { int sum = -1; array<int, 4> at{}; };

int encode(const array<int, 4> &at) {
    int key = 0;
    for (int c : at) key = (key << 4) + c;
    return key;
}

int main() {
    map<int, State> dp;
    dp[0].sum = 0;
    for (int t = 0; t < 10; t++) {
        int d;
        cin >> d;
        map<int, State> nd;
        for (auto &[key, s] : dp)
            for (int i = 0; i < 4 && i <= t; i++) {
                int c = s.at[i];
                if (c == 32) continue;
                c = c == 5 ? 24 : c == 10 ? 27 : c == 15 ? 29 : red[c];
                for (int k = 1; k < d; k++) c = red[c];
                bool ok = true;
                for (int j = 0; j < 4; j++) ok &= c == 32 || s.at[j] != c;
                if (!ok) continue;
                State n = s;
                n.at[i] = c;
                n.sum += score[c];
                State &r = nd[encode(n.at)];
                if (n.sum > r.sum) r = n;
            }
        dp.swap(nd);
    }
    int ans = 0;
    for (auto &[key, s] : dp) ans = max(ans, s.sum);
    cout << ans << '\n';
}

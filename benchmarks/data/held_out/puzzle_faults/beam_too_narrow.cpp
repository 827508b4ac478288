// Mistake: only the 50 best states survive each roll, and the winning line is sometimes behind them.
#include <bits/stdc++.h>
using namespace std;
using State = array<int, 4>;

// A ring cell is its number, an inner cell is 100 plus its number.
const int OUT = 999;
const map<int, int> inner = {{113, 116}, {116, 119}, {119, 125}, {122, 124}, {124, 125}, {128, 127},
                             {127, 126}, {126, 125}, {125, 130}, {130, 135}, {135, 40}};

int destination(int c, int d) {
    if (c == 10) c = 113, d--;
    else if (c == 20) c = 122, d--;
    else if (c == 30) c = 128, d--;
    for (; d > 0; d--) {
        if (c == 40) return OUT;
        c = c < 100 ? c + 2 : inner.at(c);
    }
    return c;
}

int main() {
    vector<pair<int, State>> beam{{0, State{}}};
    for (int t = 0, d; t < 10 && cin >> d; t++) {
        map<State, int> seen;
        for (auto &[sum, s] : beam)
            for (int i = 0; i < 4; i++) {
                if (s[i] == OUT) continue;
                int to = destination(s[i], d);
                if (to != OUT && count(s.begin(), s.end(), to)) continue;
                State n = s;
                n[i] = to;
                sort(n.begin(), n.end());
                int &slot = seen[n];
                slot = max(slot, sum + (to == OUT ? 0 : to % 100));
            }
        beam.clear();
        for (auto &[s, sum] : seen) beam.push_back({sum, s});
        sort(beam.rbegin(), beam.rend());
        if (beam.size() > 50) beam.resize(50);
    }
    cout << beam.front().first << "\n";
}

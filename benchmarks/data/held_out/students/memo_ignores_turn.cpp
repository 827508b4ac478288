// Mistake: the memo is keyed by the four positions alone, without the number of rolls used.
#include <bits/stdc++.h>
using namespace std;
const int END = 32;
int pts[] = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,13,16,19,22,24,28,27,26,25,30,35,40,0};
int roll[10];
map<pair<int, array<int, 4>>, int> memo;
int advance(int c, int n) {
    for (int i = 0; i < n && c != END; i++) {
        if (i == 0 && c == 5) c = 20;
        else if (i == 0 && c == 10) c = 23;
        else if (i == 0 && c == 15) c = 25;
        else if (c == 19) c = 31;
        else if (c == 22 || c == 24) c = 28;
        else c++;
    }
    return c;
}
int dp(int turn, array<int, 4> s) {
    if (turn == 10) return 0;
    sort(s.begin(), s.end());
    auto key = make_pair(0, s);
    if (memo.count(key)) return memo[key];
    int ret = -1000;
    for (int i = 0; i < 4; i++) {
        if (s[i] == END) continue;
        int c = advance(s[i], roll[turn]);
        if (c != END && find(s.begin(), s.end(), c) != s.end()) continue;
        auto t = s;
        t[i] = c;
        ret = max(ret, pts[c] + dp(turn + 1, t));
    }
    return memo[key] = ret;
}
int main() {
    for (int &r : roll) cin >> r;
    cout << dp(0, {0, 0, 0, 0}) << endl;
}

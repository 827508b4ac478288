// Mistake: when the chosen piece would land on another, the roll is skipped instead of the play being rejected.
#include <iostream>
#include <vector>
using namespace std;
int dice[10], ans;
vector<int> order;
// ring: 0..20, arms: 101..103, 201..202, 301..303, tail: 401..403, finish: -1
int step(int p) {
    if (p == -1 || p == 20) return -1;
    if (p == 103 || p == 202 || p == 303) return 401;
    if (p == 403) return 20;
    return p + 1;
}
int point(int p) {
    int k = p % 100;
    switch (p / 100) {
        case 1: return 10 + 3 * k;
        case 2: return 20 + 2 * k;
        case 3: return 29 - k;
        case 4: return 20 + 5 * k;
    }
    return p < 0 ? 0 : 2 * p;
}
void run() {
    int at[4] = {}, sum = 0;
    for (int i = 0; i < 10; i++) {
        int p = at[order[i]];
        if (p == -1) return;
        if (p == 5 || p == 10 || p == 15) p *= 20;
        for (int k = 0; k < dice[i]; k++) p = step(p);
        if (p != -1 && (p == at[0] || p == at[1] || p == at[2] || p == at[3])) continue;
        at[order[i]] = p;
        sum += point(p);
    }
    ans = max(ans, sum);
}
void perm(int used) {
    if (order.size() == 10) { run(); return; }
    for (int i = 0; i <= used && i < 4; i++) {
        order.push_back(i);
        perm(max(used, i + 1));
        order.pop_back();
    }
}
int main() {
    for (int i = 0; i < 10; i++) cin >> dice[i];
    perm(0);
    cout << ans;
}

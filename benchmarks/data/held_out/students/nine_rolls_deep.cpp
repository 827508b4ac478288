// Mistake: the depth starts at 1 for 1-based rolls but the search stops at 10, so the last roll is never played.
#include <iostream>
using namespace std;
int nx[33] = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,32,22,23,24,25,26,20,28,24,30,31,24,32};
int sc[33] = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,13,16,19,25,30,35,22,24,28,27,26,0};
int jump[33][6], dice[11], mal[5], cnt[33], ans;
void go(int depth, int sum) {
    if (depth == 10) { ans = max(ans, sum); return; }
    for (int i = 1; i <= 4; i++) {
        int a = mal[i], b = jump[a][dice[depth]];
        if (a == 32 || (b != 32 && cnt[b] > 0)) continue;
        cnt[a]--; cnt[b]++; mal[i] = b;
        go(depth + 1, sum + sc[b]);
        cnt[a]++; cnt[b]--; mal[i] = a;
    }
}
int main() {
    for (int i = 0; i < 33; i++) {
        jump[i][1] = i == 5 ? 21 : i == 10 ? 27 : i == 15 ? 29 : nx[i];
        for (int k = 2; k <= 5; k++) jump[i][k] = nx[jump[i][k - 1]];
    }
    for (int i = 1; i <= 10; i++) cin >> dice[i];
    cnt[0] = 4;
    go(1, 0);
    cout << ans;
}

// Mistake: after the recursive call the flag of the cell that the piece came from is not set again.
#include <stdio.h>
int map[33], turn[33], score[33], used[33], mal[4], dice[10], ans;
void dfs(int n, int sum) {
    if (n == 10) { if (sum > ans) ans = sum; return; }
    for (int i = 0; i < 4; i++) {
        int prev = mal[i], now = prev, m = dice[n];
        if (prev == 21) continue;
        if (turn[now]) { now = turn[now]; m--; }
        while (m--) now = map[now];
        if (now != 21 && used[now]) continue;
        used[prev] = 0; used[now] = 1; mal[i] = now;
        dfs(n + 1, sum + score[now]);
        used[now] = 0; mal[i] = prev;
    }
}
int main(void) {
    for (int i = 0; i < 32; i++) map[i] = i + 1;
    map[21] = 21; map[27] = 20; map[29] = 25; map[32] = 25;
    turn[5] = 22; turn[10] = 28; turn[15] = 30;
    for (int i = 1; i <= 20; i++) score[i] = 2 * i;
    score[22] = 13; score[23] = 16; score[24] = 19; score[25] = 25; score[26] = 30; score[27] = 35;
    score[28] = 22; score[29] = 24; score[30] = 28; score[31] = 27; score[32] = 26;
    for (int i = 0; i < 10; i++) scanf("%d", dice + i);
    dfs(0, 0);
    printf("%d\n", ans);
    return 0;
}

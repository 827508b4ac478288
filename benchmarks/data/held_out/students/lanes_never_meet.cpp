// Mistake: pieces collide only on the same lane and index, so 25, 30, 35 and 40 can hold one piece for each lane.
#include <stdio.h>
int board[4][30] = {
    {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40},
    {10,13,16,19,25,30,35,40},
    {20,22,24,25,30,35,40},
    {30,28,27,26,25,30,35,40}};
int len[4] = {21, 8, 7, 8};
int lane[4], idx[4], in[10], result;
bool occupied(int l, int x) {
    for (int i = 0; i < 4; i++) {
        if (lane[i] == l && idx[i] == x) return true;
    }
    return false;
}
void back(int cnt, int sum) {
    if (cnt == 10) { if (result < sum) result = sum; return; }
    for (int i = 0; i < 4; i++) {
        int ol = lane[i], ox = idx[i];
        if (ox >= len[ol]) continue;
        int l = ol, x = ox + in[cnt];
        if (l == 0 && (x == 5 || x == 10 || x == 15)) { l = x / 5; x = 0; }
        if (x < len[l] && occupied(l, x)) continue;
        lane[i] = l; idx[i] = x;
        back(cnt + 1, sum + board[l][x]);
        lane[i] = ol; idx[i] = ox;
    }
}
int main() {
    for (int i = 0; i < 10; i++) scanf("%d", &in[i]);
    back(0, 0);
    printf("%d\n", result);
}

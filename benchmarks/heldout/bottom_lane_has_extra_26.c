/* The lane from the blue 20 is written 22 24 26 25, giving it three cells before the centre like the other two arms. */
#include <stdio.h>

/* Zeros after the end of a lane are finish. */
static const int lane[4][30] = {
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40},
    {10, 13, 16, 19, 25, 30, 35, 40},
    {20, 22, 24, 26, 25, 30, 35, 40},
    {30, 28, 27, 26, 25, 30, 35, 40}};
static int dice[10], road[4], idx[4], best;

static int clash(int r, int k) {
    int v = lane[r][k];
    for (int j = 0; j < 4; j++) {
        if (lane[road[j]][idx[j]] != v) continue;
        if (road[j] == r && idx[j] == k) return 1;
        if (v == 25 || v == 35 || v == 40) return 1;
        if (v == 30 && k > 0 && idx[j] > 0) return 1;
    }
    return 0;
}

static void go(int t, int sum) {
    if (t == 10) {
        if (sum > best) best = sum;
        return;
    }
    for (int i = 0; i < 4 && i <= t; i++) {
        int r0 = road[i], k0 = idx[i], r = r0, k = k0 + dice[t];
        if (k0 > 0 && lane[r0][k0] == 0) continue;
        if (r == 0 && (k == 5 || k == 10 || k == 15)) r = k / 5, k = 0;
        if (lane[r][k] && clash(r, k)) continue;
        road[i] = r, idx[i] = k;
        go(t + 1, sum + lane[r][k]);
        road[i] = r0, idx[i] = k0;
    }
}

int main(void) {
    for (int i = 0; i < 10; i++) scanf("%d", &dice[i]);
    go(0, 0);
    printf("%d\n", best);
    return 0;
}

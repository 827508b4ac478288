/* Mistake: the memo holds scores in unsigned char, which wraps above 255. */
#include <stdio.h>

static const unsigned char pts[33] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                                      34, 36, 38, 40, 0, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35};
static const unsigned char nxt[33] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
                                      18, 19, 20, 21, 21, 23, 24, 30, 26, 30, 28, 29, 30, 31, 32, 20};
static unsigned char memo[10][33][33][33][33];
static int roll[10], p[4];

static int solve(int t) {
    if (t == 10) return 0;
    unsigned char *m = &memo[t][p[0]][p[1]][p[2]][p[3]];
    if (*m) return *m;
    int best = 0;
    for (int i = 0; i < 4 && i <= t; i++) {
        int from = p[i];
        if (from == 21) continue;
        int to = from == 5 ? 22 : from == 10 ? 25 : from == 15 ? 27 : nxt[from];
        for (int k = 1; k < roll[t]; k++) to = nxt[to];
        if (to != 21 && (to == p[0] || to == p[1] || to == p[2] || to == p[3])) continue;
        p[i] = to;
        int got = pts[to] + solve(t + 1);
        p[i] = from;
        if (got > best) best = got;
    }
    return *m = best;
}

int main(void) {
    for (int i = 0; i < 10; i++)
        if (scanf("%d", roll + i) != 1) return 1;
    printf("%d\n", solve(0));
    return 0;
}

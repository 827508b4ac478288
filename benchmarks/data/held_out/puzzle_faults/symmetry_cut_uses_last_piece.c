/* Mistake: the symmetry cut allows pieces up to one past the last piece moved, not one past the highest so far. */
#include <stdio.h>

static const int pts[33] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                            34, 36, 38, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 40, 0};
static const int nxt[33] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17,
                            18, 19, 31, 21, 22, 28, 24, 28, 26, 27, 28, 29, 30, 31, 32, 32};

int main(void) {
    int roll[10], best = 0;
    for (int t = 0; t < 10; t++)
        if (scanf("%d", &roll[t]) != 1) return 1;
    for (int code = 0; code < 1 << 18; code++) {
        int at[4] = {0}, sum = 0, last = 0, t;
        for (t = 0; t < 10; t++) {
            int who = t == 0 ? 0 : code >> 2 * (t - 1) & 3, c = at[who];
            if (c == 32 || who > last + 1) break;
            c = c == 5 ? 20 : c == 10 ? 23 : c == 15 ? 25 : nxt[c];
            for (int k = 1; k < roll[t]; k++) c = nxt[c];
            if (c != 32 && (c == at[0] || c == at[1] || c == at[2] || c == at[3])) break;
            at[who] = c;
            last = who;
            sum += pts[c];
        }
        if (t == 10 && sum > best) best = sum;
    }
    printf("%d\n", best);
    return 0;
}

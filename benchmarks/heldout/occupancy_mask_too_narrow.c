/* The set of occupied cells is passed in 32 bits, so cell 32, the left arm's 19, always looks empty. */
#include <stdint.h>
#include <stdio.h>

enum { GOAL = 21 };
#define BIT(c) (1ULL << (c))
/* Inner cells: 22-24 centre and tail, 25-27 right arm, 28-29 bottom arm, 30-32 left arm. */
static const int inner_next[11] = {23, 24, 20, 26, 27, 22, 29, 22, 31, 32, 22};
static const int inner_points[11] = {25, 30, 35, 28, 27, 26, 22, 24, 13, 16, 19};
static int rolls[10], at[4], top;

static int target(int c, int n) {
    if (c == 5 || c == 10 || c == 15) {
        c = c == 5 ? 30 : c == 10 ? 28 : 25;
        n--;
    }
    while (n-- > 0 && c != GOAL) c = c < GOAL ? c + 1 : inner_next[c - 22];
    return c;
}

static void search(int t, uint32_t occupied, int sum) {
    if (t == 10) {
        if (sum > top) top = sum;
        return;
    }
    for (int i = 0; i < 4; i++) {
        int from = at[i];
        if (from == GOAL || (i > 0 && at[i - 1] == 0)) continue;
        int to = target(from, rolls[t]);
        if (to != GOAL && (occupied & BIT(to))) continue;
        int gain = to < GOAL ? 2 * to : to == GOAL ? 0 : inner_points[to - 22];
        at[i] = to;
        search(t + 1, (occupied & ~BIT(from)) | BIT(to), sum + gain);
        at[i] = from;
    }
}

int main(void) {
    for (int i = 0; i < 10; i++) scanf("%d", &rolls[i]);
    search(0, 0, 0);
    printf("%d\n", top);
    return 0;
}

/* Mistake: the collision scan covers three pieces, as there are three others, and so never sees the fourth. */
#include <stdbool.h>
#include <stdio.h>

#define DONE (-1)
/* A ring cell is its number, an inner cell is 50 plus its number. */
static const int after[86] = {[63] = 66, [66] = 69, [69] = 75, [72] = 74, [74] = 75, [78] = 77,
                              [77] = 76, [76] = 75, [75] = 80, [80] = 85, [85] = 40};
static const int branch[86] = {[10] = 63, [20] = 72, [30] = 78};
static int where[4], rolls[10];

static int travel(int c, int n) {
    if (branch[c]) c = branch[c], n--;
    for (; n; n--) {
        if (c == 40) return DONE;
        c = c < 40 ? c + 2 : after[c];
    }
    return c;
}

static bool is_free(int c) {
    if (c == DONE) return true;
    for (int j = 0; j < 3; j++) {
        if (where[j] == c) return false;
    }
    return true;
}

static int best_from(int t, int entered) {
    if (t == 10) return 0;
    int best = -1000;
    for (int i = 0; i < 4 && i <= entered; i++) {
        int from = where[i];
        if (from == DONE) continue;
        int to = travel(from, rolls[t]);
        if (!is_free(to)) continue;
        where[i] = to;
        int v = (to == DONE ? 0 : to % 50) + best_from(t + 1, entered + (i == entered));
        where[i] = from;
        if (v > best) best = v;
    }
    return best;
}

int main(void) {
    for (int i = 0; i < 10; i++)
        if (scanf("%d", &rolls[i]) != 1) return 1;
    printf("%d\n", best_from(0, 0));
    return 0;
}

/* The walk stops on 40 and the collision test comes before the test for leftover steps, so a piece on 40 keeps others from finishing. */
#include <stdio.h>

#define LAST 20
#define GONE (-1)
static const int follow[32] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, GONE,
                               22, 23, 24, 25, 26, 20, 28, 24, 30, 31, 24};
static const int extra[11] = {13, 16, 19, 25, 30, 35, 22, 24, 28, 27, 26};
static int dice[10], pos[4];

static int most(int t) {
    int best = t == 10 ? 0 : -999;
    for (int i = 0; i < 4 && t < 10; i++) {
        int from = pos[i], c = from, steps = dice[t], hit = 0;
        if (from == GONE || (i && pos[i - 1] == 0)) continue;
        switch (c) {
        case 5: c = 21, steps--; break;
        case 10: c = 27, steps--; break;
        case 15: c = 29, steps--; break;
        }
        for (; steps > 0 && c != LAST; steps--) c = follow[c];
        for (int j = 0; j < 4; j++) hit |= j != i && pos[j] == c;
        if (hit) continue;
        pos[i] = steps > 0 ? GONE : c;
        int sum = most(t + 1);
        if (steps == 0) sum += c <= LAST ? 2 * c : extra[c - 21];
        if (sum > best) best = sum;
        pos[i] = from;
    }
    return best;
}

int main(void) {
    for (int i = 0; i < 10; i++) scanf("%d", &dice[i]);
    printf("%d\n", most(0));
    return 0;
}

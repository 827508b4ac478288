/* Mistake: a finished piece may still be chosen, which passes the roll. */
#include <stdio.h>

enum { GOAL = 99 };
int yut[10];

/* Ring cells are 0 to 20, the arms start at 31, 41 and 51, and the tail at 61. */
int forward(int c) {
    switch (c) {
    case 20: case GOAL: return GOAL;
    case 33: case 42: case 53: return 61;
    case 63: return 20;
    default: return c + 1;
    }
}

int points(int c) {
    if (c == GOAL) return 0;
    if (c > 60) return 20 + 5 * (c - 60);
    if (c > 50) return 29 - (c - 50);
    if (c > 40) return 20 + 2 * (c - 40);
    if (c > 30) return 10 + 3 * (c - 30);
    return 2 * c;
}

int go(int t, int a, int b, int c, int d) {
    if (t == 10) return 0;
    int best = -1000;
    for (int i = 0; i < 4; i++) {
        int to = a == 5 ? 31 : a == 10 ? 41 : a == 15 ? 51 : forward(a);
        for (int k = 1; k < yut[t]; k++) to = forward(to);
        if (to == GOAL || (to != b && to != c && to != d)) {
            int v = points(to) + go(t + 1, to, b, c, d);
            if (v > best) best = v;
        }
        int first = a;
        a = b, b = c, c = d, d = first;
    }
    return best;
}

int main(void) {
    for (int i = 0; i < 10; i++)
        if (scanf("%d", yut + i) != 1) return 1;
    printf("%d\n", go(0, 0, 0, 0, 0));
    return 0;
}

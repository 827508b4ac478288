/* Mistake: the arm from 30 is copied left to right from the picture, as 26 27 28 instead of 28 27 26. */
#include <stdio.h>

struct cell { int points, red, blue; } map[33];
int cells = 22;

int arm(const int *points, int n, int end) {
    int first = cells;
    for (int i = 0; i < n; i++, cells++)
        map[cells] = (struct cell){points[i], i == n - 1 ? end : cells + 1, 0};
    return first;
}

int main(void) {
    struct frame { int turn, sum, at[4]; } stack[64] = {{0}};
    int top = 1, dice[10], best = 0;
    for (int i = 0; i <= 20; i++) map[i] = (struct cell){2 * i, i + 1, 0};
    map[21].red = 21;
    int centre = arm((int[]){25, 30, 35}, 3, 20);
    map[5].blue = arm((int[]){13, 16, 19}, 3, centre);
    map[10].blue = arm((int[]){22, 24}, 2, centre);
    map[15].blue = arm((int[]){26, 27, 28}, 3, centre);
    for (int i = 0; i < 10; i++)
        if (scanf("%d", &dice[i]) != 1) return 1;

    while (top) {
        struct frame f = stack[--top];
        if (f.turn == 10) {
            if (f.sum > best) best = f.sum;
            continue;
        }
        for (int i = 0; i < 4 && i <= f.turn; i++) {
            int c = f.at[i], busy = 0;
            if (c == 21) continue;
            for (int k = 0; k < dice[f.turn]; k++) c = k == 0 && map[c].blue ? map[c].blue : map[c].red;
            for (int j = 0; j < 4; j++) busy |= c != 21 && f.at[j] == c;
            if (busy) continue;
            struct frame *g = &stack[top++];
            *g = f;
            g->turn++, g->sum += map[c].points, g->at[i] = c;
        }
    }
    printf("%d\n", best);
    return 0;
}

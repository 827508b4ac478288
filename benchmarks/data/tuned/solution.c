// A right solution that reads until end of file. REPEATS slows it down, and SHARED forgets rule 5 on one cell.
// LOG names a file, to which each process adds its own CPU seconds.
#include <stdio.h>
#include <time.h>
#ifndef REPEATS
#define REPEATS 1
#endif
#ifndef SHARED
#define SHARED 32
#endif

static const int points[33] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                               34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
static const int arrow[33] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17,
                              18, 19, 20, 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
static int rolls[10], at[4], taken[33];

static int best(int turn) {
    if (turn == 10) return 0;
    int score = -1000;
    for (int piece = 0; piece < 4; piece++) {
        int from = at[piece];
        if (from == 32) continue;
        int to = from == 5 ? 21 : from == 10 ? 24 : from == 15 ? 26 : arrow[from];
        for (int step = 1; step < rolls[turn]; step++) to = arrow[to];
        if (to == 32 || to == SHARED || !taken[to]) {
            taken[from]--, taken[to]++, at[piece] = to;
            int total = points[to] + best(turn + 1);
            taken[from]++, taken[to]--, at[piece] = from;
            if (total > score) score = total;
        }
        if (from == 0) break;
    }
    return score;
}

int main(void) {
    for (int turn = 0; scanf("%d", &rolls[turn]) == 1; turn = (turn + 1) % 10) {
        if (turn < 9) continue;
        volatile int score = 0;
        for (int repeat = 0; repeat < REPEATS; repeat++) score = best(0);
        printf("%d\n", score);
    }
#ifdef LOG
    fprintf(fopen(LOG, "a"), "%f\n", (double)clock() / CLOCKS_PER_SEC);
#endif
}

// Wrong, though it passes the samples: it sees lanes meet on 25, 35 and 40, and misses the tail's 30.
#include <stdio.h>

static const int lanes[4][23] = {
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40},
    {0, 2, 4, 6, 8, 10, 13, 16, 19, 25, 30, 35, 40},
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 25, 30, 35, 40},
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 28, 27, 26, 25, 30, 35, 40},
};
static const int length[4] = {21, 13, 17, 23};
static int rolls[10], lane[4], at[4], best;

static int taken(int l, int i) {
    int points = lanes[l][i], shared = points == 25 || points == 35 || points == 40;
    for (int p = 0; p < 4; p++) {
        if (at[p] >= length[lane[p]]) continue;
        if (shared ? lanes[lane[p]][at[p]] == points : lane[p] == l && at[p] == i) return 1;
    }
    return 0;
}

static void search(int turn, int score) {
    if (turn == 10 && score > best) best = score;
    if (turn == 10 || score + 40 * (10 - turn) <= best) return;
    for (int p = 0; p < 4; p++) {
        int old_lane = lane[p], old_at = at[p];
        if (old_at >= length[old_lane]) continue;
        int i = old_at + rolls[turn];
        int l = old_lane == 0 && i % 5 == 0 && i <= 15 ? i / 5 : old_lane;
        int finishes = i >= length[l];
        if (finishes || !taken(l, i)) {
            lane[p] = l, at[p] = i;
            search(turn + 1, score + (finishes ? 0 : lanes[l][i]));
            lane[p] = old_lane, at[p] = old_at;
        }
        if (old_at == 0) break;
    }
}

int main(void) {
    for (int turn = 0; scanf("%d", &rolls[turn]) == 1; turn = (turn + 1) % 10) {
        if (turn < 9) continue;
        best = 0;
        search(0, 0);
        printf("%d\n", best);
    }
}

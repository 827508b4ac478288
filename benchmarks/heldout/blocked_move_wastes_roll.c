/* A piece whose target is occupied stays where it is and the roll is spent, instead of the move being illegal. */
#include <stdio.h>

static const int next[33] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 21,
                             23, 24, 25, 26, 27, 20, 29, 25, 31, 32, 25};
static const int score[33] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40, 0,
                              13, 16, 19, 25, 30, 35, 22, 24, 28, 27, 26};
static const int blue[33] = {[5] = 22, [10] = 28, [15] = 30};
static int dice[10], piece[4], best;

static void play(int turn, int total) {
    if (turn == 10) {
        if (total > best) best = total;
        return;
    }
    for (int i = 0; i < 4; i++) {
        int from = piece[i], blocked = 0;
        if (from == 21) continue;
        int to = blue[from] ? blue[from] : next[from];
        for (int k = 1; k < dice[turn]; k++) to = next[to];
        for (int j = 0; j < 4; j++)
            if (to != 21 && piece[j] == to) blocked = 1;
        if (!blocked) piece[i] = to;
        play(turn + 1, blocked ? total : total + score[to]);
        piece[i] = from;
        if (from == 0) break;
    }
}

int main(void) {
    for (int i = 0; i < 10; i++) scanf("%d", &dice[i]);
    play(0, 0);
    printf("%d\n", best);
    return 0;
}

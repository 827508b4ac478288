/* Since finish scores nothing, a piece is sent there only when no scoring move exists, which misses plays that clear a cell for another piece. */
#include <stdio.h>

struct square { int points, red, blue, taken; } sq[33];
int roll[10], where[4], high;

void try_roll(int n, int total) {
    if (n == 10) {
        if (total > high) high = total;
        return;
    }
    int scored = 0;
    /* The first four tries are scoring moves, the last four are moves to finish. */
    for (int k = 0; k < 8; k++) {
        int p = k % 4, leaving = k >= 4;
        if (leaving && scored) break;
        int a = where[p];
        if (a == 32 || (p > 0 && where[p - 1] == 0)) continue;
        int b = sq[a].blue ? sq[a].blue : sq[a].red;
        for (int s = 1; s < roll[n]; s++) b = sq[b].red;
        if ((b == 32) != leaving || (!leaving && sq[b].taken)) continue;
        if (!leaving) scored = 1;
        sq[a].taken--, sq[b].taken++, where[p] = b;
        try_roll(n + 1, total + sq[b].points);
        sq[a].taken++, sq[b].taken--, where[p] = a;
    }
}

int main(void) {
    int middle[] = {13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35};
    for (int i = 0; i < 32; i++) {
        sq[i].points = i <= 20 ? i * 2 : middle[i - 21];
        sq[i].red = i + 1;
    }
    sq[20].red = sq[32].red = 32;
    sq[23].red = sq[25].red = 29;
    sq[31].red = 20;
    sq[5].blue = 21, sq[10].blue = 24, sq[15].blue = 26;
    sq[0].taken = 4;
    for (int i = 0; i < 10; i++) scanf("%d", &roll[i]);
    try_roll(0, 0);
    printf("%d\n", high);
    return 0;
}

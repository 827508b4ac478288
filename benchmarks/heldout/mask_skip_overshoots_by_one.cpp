// After an illegal move it jumps to the next block of masks, but the loop's own increment then skips that block's first mask.
#include <cstdio>

int nxt[33] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 32,
               22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
int val[33] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40,
               13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
int dest[33][6];

int main() {
    int dice[10], answer = 0;
    for (int &d : dice) scanf("%d", &d);
    for (int c = 0; c < 33; c++) {
        dest[c][1] = c == 5 ? 21 : c == 10 ? 24 : c == 15 ? 26 : nxt[c];
        for (int k = 2; k <= 5; k++) dest[c][k] = nxt[dest[c][k - 1]];
    }
    // Two bits a roll, first roll highest; the first roll always moves piece 0.
    for (int mask = 0; mask < (1 << 18); mask++) {
        int pos[4] = {}, sum = 0, t;
        for (t = 0; t < 10; t++) {
            int shift = 2 * (9 - t), who = mask >> shift & 3;
            int to = dest[pos[who]][dice[t]];
            bool bad = pos[who] == 32;
            for (int p : pos) bad |= to != 32 && p == to;
            if (bad) {
                mask = ((mask >> shift) + 1) << shift;
                break;
            }
            pos[who] = to;
            sum += val[to];
        }
        if (t == 10 && sum > answer) answer = sum;
    }
    printf("%d\n", answer);
}

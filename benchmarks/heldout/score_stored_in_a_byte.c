/* Each state keeps its running score in an unsigned char, which wraps above 255. */
#include <stdio.h>

typedef struct { unsigned char cell[4], score; } State;
static State layer[2][45000];
static const unsigned char step[33] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 32,
                                       22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
static const unsigned char points[33] = {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38,
                                         40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};

int main(void) {
    int count = 1, best = 0;
    for (int t = 0; t < 10; t++) {
        State *now = layer[t & 1], *then = layer[(t + 1) & 1];
        int roll, made = 0;
        scanf("%d", &roll);
        for (State *s = now; s < now + count; s++) {
            for (int i = 0; i < 4 && (i == 0 || s->cell[i - 1]); i++) {
                int c = s->cell[i], clash = 0;
                if (c == 32) continue;
                c = c == 5 ? 21 : c == 10 ? 24 : c == 15 ? 26 : step[c];
                for (int k = 1; k < roll; k++) c = step[c];
                for (int j = 0; j < 4; j++) clash |= s->cell[j] == c;
                if (clash && c != 32) continue;
                then[made] = *s;
                then[made].cell[i] = c;
                then[made++].score += points[c];
            }
        }
        count = made;
    }
    for (int k = 0; k < count; k++)
        if (layer[0][k].score > best) best = layer[0][k].score;
    printf("%d\n", best);
    return 0;
}

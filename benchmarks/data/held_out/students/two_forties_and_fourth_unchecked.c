// Mistakes: the tail ends in a 40 of its own, apart from the ring's; the collision loop leaves out the fourth piece.
#include <stdio.h>
int to[34] = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,33,
              22,23,29, 25,29, 27,28,29, 30,31,32,33, 33};
int num[34] = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,
               13,16,19, 22,24, 28,27,26, 25,30,35,40, 0};
int main(void) {
    int d[10], best = 0;
    for (int i = 0; i < 10; i++) scanf("%d", &d[i]);
    for (int m = 0; m < 1048576; m++) {
        int p[4] = {0, 0, 0, 0}, s = 0, t, x = m;
        for (t = 0; t < 10; t++) {
            int k = x % 4, c = p[k], left = d[t], bad = 0;
            x /= 4;
            if (c == 33) break;
            if (c == 5) c = 21, left--;
            else if (c == 10) c = 24, left--;
            else if (c == 15) c = 26, left--;
            for (; left > 0; left--) c = to[c];
            for (int j = 0; j < 3; j++) if (c != 33 && p[j] == c) bad = 1;
            if (bad) break;
            p[k] = c;
            s += num[c];
        }
        if (t == 10 && s > best) best = s;
    }
    printf("%d\n", best);
    return 0;
}

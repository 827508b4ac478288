// Mistake: a blocked move returns from the search instead of going on to the next piece.
#include <stdio.h>
static const int next[33] = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,31,21,22,28,24,28,26,27,28,29,30,31,32,32};
static const int point[33] = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,13,16,19,22,24,28,27,26,25,30,35,40,0};
int yut[10], where[4], max;
void play(int depth, int total, unsigned long long mask) {
    if (depth == 10) { if (total > max) max = total; return; }
    for (int k = 0; k < 4; k++) {
        int s = where[k];
        if (s == 32) continue;
        int e = s == 5 ? 20 : s == 10 ? 23 : s == 15 ? 25 : next[s];
        for (int j = 1; j < yut[depth]; j++) e = next[e];
        if (e != 32 && (mask >> e & 1)) return;
        where[k] = e;
        play(depth + 1, total + point[e], (mask & ~(1ULL << s)) | 1ULL << e);
        where[k] = s;
    }
}
int main(void) {
    for (int i = 0; i < 10; i++) scanf("%d", &yut[i]);
    play(0, 0, 0);
    printf("%d\n", max);
    return 0;
}

// Mistake: the end test is >= instead of >, so a piece that lands exactly on 40 finishes and scores nothing.
#include <stdio.h>
int path[4][23] = {
    {0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20},
    {0,1,2,3,4,5,21,22,23,29,30,31,20},
    {0,1,2,3,4,5,6,7,8,9,10,24,25,29,30,31,20},
    {0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,26,27,28,29,30,31,20}};
int last[4] = {20, 12, 16, 22};
int pt[32] = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,13,16,19,22,24,28,27,26,25,30,35};
int dice[10], pick[10], best;
void simulate(void) {
    int way[4] = {0}, step[4] = {0}, cell[4] = {0}, sum = 0;
    for (int t = 0; t < 10; t++) {
        int h = pick[t];
        if (cell[h] < 0) return;
        if (cell[h] == 5 || cell[h] == 10 || cell[h] == 15) way[h] = cell[h] / 5;
        step[h] += dice[t];
        if (step[h] >= last[way[h]]) { cell[h] = -1; continue; }
        int c = path[way[h]][step[h]];
        for (int j = 0; j < 4; j++) if (cell[j] == c) return;
        cell[h] = c;
        sum += pt[c];
    }
    if (sum > best) best = sum;
}
void choose(int n) {
    if (n == 10) { simulate(); return; }
    for (int i = 0; i < 4; i++) { pick[n] = i; choose(n + 1); }
}
int main(void) {
    for (int i = 0; i < 10; i++) scanf("%d", &dice[i]);
    choose(1);
    printf("%d", best);
    return 0;
}

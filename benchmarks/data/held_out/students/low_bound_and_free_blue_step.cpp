// Mistakes: the pruning bound allows 35 for each remaining roll instead of 40; the step into the arm from 30 is not counted.
#include <cstdio>
#include <algorithm>
int S[33] = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,13,16,19,22,24,28,27,26,25,30,35,0};
int N[33] = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,32,22,23,29,25,29,27,28,29,30,31,20,32};
int D[10], P[4], best;
void bt(int k, int s) {
    if (s + (10 - k) * 35 <= best) return;
    if (k == 10) { best = s; return; }
    for (int i = 0; i < 4; i++) {
        int o = P[i], c = o, r = D[k];
        if (o == 32) continue;
        switch (o) {
            case 5: c = 21; r--; break;
            case 10: c = 24; r--; break;
            case 15: c = 26; break;
        }
        while (r-- > 0) c = N[c];
        if (c < 32 && std::find(P, P + 4, c) != P + 4) continue;
        P[i] = c;
        bt(k + 1, s + S[c]);
        P[i] = o;
    }
}
int main() {
    for (int i = 0; i < 10; i++) scanf("%d", D + i);
    bt(0, 0);
    printf("%d\n", best);
}

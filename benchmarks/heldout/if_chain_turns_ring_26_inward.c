/* The chain that steps by points forgets to ask whether a 26 is inside the ring when a move begins on it, so the ring's 26 leads to 25. */
#include <stdio.h>

typedef struct { int value, inside; } Piece;
static Piece pieces[4];
static int dice[10];

static Piece advance(Piece p, int n) {
    int v = p.value, in = p.inside;
    if (!in && v == 10) v = 13, in = 1, n--;
    else if (!in && v == 20) v = 22, in = 1, n--;
    else if (!in && v == 30) v = 28, in = 1, n--;
    else if (v == 19 || v == 26 || (in && v == 24)) v = 25, in = 1, n--;
    for (; n > 0 && v <= 40; n--) {
        if (!in || v == 22) v += 2;
        else if (v == 13 || v == 16) v += 3;
        else if (v == 19 || v == 24) v = 25;
        else if (v >= 26 && v <= 28) v--;
        else v += 5;
    }
    return (Piece){v, v >= 40 ? 0 : in};
}

static int solve(int t) {
    int best = -1000;
    if (t == 10) return 0;
    for (int i = 0; i < 4; i++) {
        Piece old = pieces[i];
        if (old.value > 40) continue;
        Piece p = advance(old, dice[t]);
        int ok = 1;
        for (int j = 0; j < 4 && p.value <= 40; j++)
            if (pieces[j].value == p.value && pieces[j].inside == p.inside) ok = 0;
        if (ok) {
            pieces[i] = p;
            int got = (p.value > 40 ? 0 : p.value) + solve(t + 1);
            if (got > best) best = got;
            pieces[i] = old;
        }
        if (old.value == 0) break;
    }
    return best;
}

int main(void) {
    for (int i = 0; i < 10; i++) scanf("%d", dice + i);
    printf("%d\n", solve(0));
    return 0;
}

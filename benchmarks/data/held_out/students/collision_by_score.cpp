// Mistake: two pieces collide whenever their cells show the same number, although six numbers stand on two cells.
#include <cstdio>
int val[33] = {0,2,4,6,8,10,12,14,16,18,20,22,24,26,28,30,32,34,36,38,40,0,13,16,19,25,30,35,22,24,28,27,26};
int red[33] = {1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,21,23,24,25,26,27,20,29,25,31,32,25};
int blue[33], a[10];
int play(int code) {
    int pos[4] = {0, 0, 0, 0}, sum = 0;
    for (int t = 0; t < 10; t++, code >>= 2) {
        int h = code & 3, c = pos[h];
        if (c == 21) return -1;
        c = blue[c] ? blue[c] : red[c];
        for (int s = 1; s < a[t]; s++) c = red[c];
        for (int j = 0; j < 4; j++)
            if (j != h && c != 21 && val[pos[j]] == val[c]) return -1;
        pos[h] = c;
        sum += val[c];
    }
    return sum;
}
int main() {
    blue[5] = 22; blue[10] = 28; blue[15] = 30;
    for (int i = 0; i < 10; i++) scanf("%d", &a[i]);
    int ans = 0;
    for (int code = 0; code < (1 << 20); code += 4) {
        int r = play(code);
        if (r > ans) ans = r;
    }
    printf("%d\n", ans);
}

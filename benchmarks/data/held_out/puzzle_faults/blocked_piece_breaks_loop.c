/* Mistake: a blocked piece breaks out of the loop, so the pieces after it are not tried. */
#include <stdio.h>

int next[40], blue[40], point[40], dice[10], mal[4], max;

void dfs(int depth, int sum) {
    if (depth == 10) {
        if (sum > max) max = sum;
        return;
    }
    for (int i = 0; i < 4; i++) {
        int prev = mal[i], now = prev, n = dice[depth], j;
        if (now == 21) continue;
        if (blue[now]) now = blue[now], n--;
        while (n--) now = next[now];
        for (j = 0; j < 4 && mal[j] != now; j++) {}
        if (j < 4 && now != 21) break;
        mal[i] = now;
        dfs(depth + 1, sum + point[now]);
        mal[i] = prev;
    }
}

int main(void) {
    const int in[11] = {13, 16, 19, 25, 30, 35, 22, 24, 28, 27, 26};
    for (int i = 0; i < 33; i++) {
        next[i] = i + 1;
        point[i] = i < 21 ? 2 * i : i == 21 ? 0 : in[i - 22];
    }
    next[21] = 21, next[27] = 20, next[29] = 25, next[32] = 25;
    blue[5] = 22, blue[10] = 28, blue[15] = 30;
    for (int i = 0; i < 10; i++)
        if (scanf("%d", &dice[i]) != 1) return 1;
    dfs(0, 0);
    printf("%d\n", max);
    return 0;
}

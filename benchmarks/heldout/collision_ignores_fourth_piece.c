/* The collision loop runs over "the other three" as pieces 0 to 2, so nothing is ever blocked by piece 3. */
#include <stdio.h>

#define HOME 50
int link_to[HOME + 1], turn_to[HOME + 1], value[HOME + 1];
int yut[10], mal[4], answer;

void set(int cell, int points, int to) {
    value[cell] = points;
    link_to[cell] = turn_to[cell] = to;
}

int occupied(int cell) {
    for (int j = 0; j < 3; j++)
        if (mal[j] == cell) return 1;
    return 0;
}

void dfs(int n, int started, int sum) {
    if (n == 10) {
        if (answer < sum) answer = sum;
        return;
    }
    for (int i = 0; i < 4 && i <= started; i++) {
        int from = mal[i], to = turn_to[from];
        if (from == HOME) continue;
        for (int k = 1; k < yut[n]; k++) to = link_to[to];
        if (to != HOME && occupied(to)) continue;
        mal[i] = to;
        dfs(n + 1, started + (from == 0), sum + value[to]);
        mal[i] = from;
    }
}

int main(void) {
    for (int i = 0; i < 20; i++) set(i, 2 * i, i + 1);
    set(20, 40, HOME), set(HOME, 0, HOME);
    set(21, 13, 22), set(22, 16, 23), set(23, 19, 40);
    set(25, 22, 26), set(26, 24, 40);
    set(31, 28, 32), set(32, 27, 33), set(33, 26, 40);
    set(40, 25, 41), set(41, 30, 42), set(42, 35, 20);
    turn_to[5] = 21, turn_to[10] = 25, turn_to[15] = 31;
    for (int i = 0; i < 10; i++) scanf("%d", &yut[i]);
    dfs(0, 0, 0);
    printf("%d\n", answer);
    return 0;
}

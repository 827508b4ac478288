// The pruning bound lets the remaining rolls score 40 and 35 by turns, forgetting the ring's 36 and 38.
#include <cstdio>

struct Node { int score, next, turn; };
const Node board[33] = {
    {0, 1, 0},   {2, 2, 0},   {4, 3, 0},    {6, 4, 0},   {8, 5, 0},   {10, 6, 22}, {12, 7, 0},
    {14, 8, 0},  {16, 9, 0},  {18, 10, 0},  {20, 11, 25}, {22, 12, 0}, {24, 13, 0}, {26, 14, 0},
    {28, 15, 0}, {30, 16, 27}, {32, 17, 0}, {34, 18, 0}, {36, 19, 0}, {38, 20, 0}, {40, 21, 0},
    {0, 21, 0},  {13, 23, 0}, {16, 24, 0},  {19, 30, 0}, {22, 26, 0}, {24, 30, 0}, {28, 28, 0},
    {27, 29, 0}, {26, 30, 0}, {25, 31, 0},  {30, 32, 0}, {35, 20, 0}};
int dice[10], horse[4], best;

void dfs(int depth, int sum) {
    int left = 10 - depth;
    if (sum + (left + 1) / 2 * 40 + left / 2 * 35 <= best) return;
    if (depth == 10) {
        if (sum > best) best = sum;
        return;
    }
    for (int i = depth < 3 ? depth : 3; i >= 0; i--) {
        int from = horse[i];
        if (from == 21) continue;
        int to = board[from].turn ? board[from].turn : board[from].next;
        for (int k = 1; k < dice[depth]; k++) to = board[to].next;
        if (to != 21 && (to == horse[0] || to == horse[1] || to == horse[2] || to == horse[3])) continue;
        horse[i] = to;
        dfs(depth + 1, sum + board[to].score);
        horse[i] = from;
    }
}

int main() {
    for (int i = 0; i < 10; i++) scanf("%d", dice + i);
    dfs(0, 0);
    printf("%d\n", best);
}

// Wrong, though it passes the samples: nothing keeps a piece that has finished from being chosen.
#include <algorithm>
#include <cstdio>

const int FINISH = 32;
const int points[33] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                        34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
const int arrow[33] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17,
                       18, 19, 20, 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
int rolls[10], piece[4];

int walk(int cell, int roll) {
    cell = cell == 5 ? 21 : cell == 10 ? 24 : cell == 15 ? 26 : arrow[cell];
    while (--roll) cell = arrow[cell];
    return cell;
}

int best(int turn) {
    if (turn == 10) return 0;
    int score = -1000;
    for (int &cell : piece) {
        int from = cell, to = walk(from, rolls[turn]);
        if (to != FINISH && std::count(piece, piece + 4, to)) continue;
        cell = to;
        score = std::max(score, points[to] + best(turn + 1));
        cell = from;
        if (from == 0) break;  // The pieces that still wait on start are all alike.
    }
    return score;
}

int main() {
    for (int turn = 0; scanf("%d", &rolls[turn]) == 1; turn = (turn + 1) % 10)
        if (turn == 9) printf("%d\n", best(0));
}

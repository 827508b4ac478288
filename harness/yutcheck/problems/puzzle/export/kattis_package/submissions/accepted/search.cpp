// Gives each cell an id of its own, and tries every piece for every roll.
#include <algorithm>
#include <iostream>

// 0 start, 1-20 the ring, 21-23, 24-25 and 26-28 the arms, 29 the centre, 30-31 the tail, 32 finish.
const int FINISH = 32;
const int POINTS[] = {0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32,
                      34, 36, 38, 40, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0};
const int NEXT[] = {1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16, 17,
                    18, 19, 20, 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32};
const int NO_PLAY = -1000;  // Outweighs any score.

int rolls[10], pieces[4];

int walk(int cell, int roll) {
    cell = cell == 5 ? 21 : cell == 10 ? 24 : cell == 15 ? 26 : NEXT[cell];
    while (--roll) cell = NEXT[cell];
    return cell;
}

bool blocked(int target) {
    if (target == FINISH) return false;
    for (int piece : pieces)
        if (piece == target) return true;
    return false;
}

int best(int turn) {
    if (turn == 10) return 0;
    int score = NO_PLAY;
    for (int &piece : pieces) {
        if (piece == FINISH) continue;
        int source = piece, target = walk(source, rolls[turn]);
        if (blocked(target)) continue;
        piece = target;
        score = std::max(score, POINTS[target] + best(turn + 1));
        piece = source;
    }
    return score;
}

int main() {
    for (int &roll : rolls) std::cin >> roll;
    std::cout << best(0) << '\n';
}

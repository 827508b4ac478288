// An order that gives a roll to a finished piece is accepted, which lets the player pass that roll.
#include <algorithm>
#include <iostream>
using namespace std;

const int OUT = 0, START = 1;
// Cells 2 to 21 are the ring, from 2 points to 40.
const int after[33] = {0, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 0,
                       23, 24, 30, 26, 30, 28, 29, 30, 31, 32, 21};
const int innerPoints[11] = {13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35};
int dice[10], order[10], answer;

int simulate() {
    int at[4] = {START, START, START, START}, total = 0;
    for (int t = 0; t < 10; t++) {
        int c = at[order[t]];
        if (c == OUT) continue;
        c = c == 6 ? 22 : c == 11 ? 25 : c == 16 ? 27 : after[c];
        for (int k = 1; k < dice[t]; k++) c = after[c];
        if (c != OUT) {
            if (count(at, at + 4, c)) return 0;
            total += c > 21 ? innerPoints[c - 22] : 2 * (c - 1);
        }
        at[order[t]] = c;
    }
    return total;
}

void choose(int t, int used) {
    if (t == 10) {
        answer = max(answer, simulate());
        return;
    }
    for (order[t] = 0; order[t] <= min(used, 3); order[t]++) choose(t + 1, max(used, order[t] + 1));
}

int main() {
    for (int &d : dice) cin >> d;
    choose(0, 0);
    cout << answer << '\n';
}

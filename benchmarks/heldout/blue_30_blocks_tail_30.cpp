// A cell is (points, turned), and turned is set on landing on blue, so the blue 30 and the tail's 30 block each other.
#include <algorithm>
#include <iostream>
#include <map>
using namespace std;
typedef pair<int, bool> Cell;
const int DONE = 99;
map<int, int> inner = {{13, 16}, {16, 19}, {19, 25}, {22, 24}, {24, 25}, {28, 27}, {27, 26},
                       {26, 25}, {25, 30}, {30, 35}, {35, 40}, {10, 13}, {20, 22}};
struct Piece { Cell at; bool onBlue; } piece[4];
int dice[10];

Piece walk(Piece p, int n) {
    int v = p.at.first;
    for (int s = 0; s < n; s++) {
        if (v == 40) return {{DONE, false}, false};
        if (s == 0 && p.onBlue && v == 30) v = 28;
        else v = p.at.second ? inner[v] : v + 2;
    }
    bool blue = !p.at.second && (v == 10 || v == 20 || v == 30);
    return {{v, v != 40 && (p.at.second || blue)}, blue};
}

int play(int t) {
    if (t == 10) return 0;
    int best = -1000;
    for (int i = 0; i < 4; i++) {
        Piece old = piece[i];
        if (old.at.first == DONE) continue;
        Piece now = walk(old, dice[t]);
        bool out = now.at.first == DONE, taken = false;
        for (Piece &p : piece) taken |= !out && p.at == now.at;
        if (!taken) {
            piece[i] = now;
            best = max(best, (out ? 0 : now.at.first) + play(t + 1));
            piece[i] = old;
        }
        if (old.at.first == 0) break;
    }
    return best;
}

int main() {
    for (int &d : dice) cin >> d;
    cout << play(0) << endl;
}

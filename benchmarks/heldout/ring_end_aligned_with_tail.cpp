// Pieces within four steps of finish collide whenever their distances match, so the ring's 34, 36 and 38 clash with 25, 30 and 35.
#include <iostream>
#include <vector>
using namespace std;

vector<vector<int>> lanes = {
    {0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40},
    {10, 13, 16, 19, 25, 30, 35, 40},
    {20, 22, 24, 25, 30, 35, 40},
    {30, 28, 27, 26, 25, 30, 35, 40}};
struct Piece {
    int lane = 0, index = 0;
    int left() const { return (int)lanes[lane].size() - index; }
} pieces[4];
int rolls[10], answer;

bool sameCell(const Piece &a, const Piece &b) {
    if (a.left() != b.left()) return false;
    return a.lane == b.lane || a.left() <= 4;
}

void search(int t, int used, int total) {
    if (t == 10) {
        answer = max(answer, total);
        return;
    }
    for (int i = 0; i <= used && i < 4; i++) {
        Piece before = pieces[i], p = before;
        if (p.left() <= 0) continue;
        p.index += rolls[t];
        if (p.lane == 0 && p.index <= 15 && p.index % 5 == 0) p = {p.index / 5, 0};
        int gain = 0;
        bool vacant = true;
        if (p.left() > 0) {
            gain = lanes[p.lane][p.index];
            for (const Piece &other : pieces) vacant &= !sameCell(p, other);
        }
        if (!vacant) continue;
        pieces[i] = p;
        search(t + 1, max(used, i + 1), total + gain);
        pieces[i] = before;
    }
}

int main() {
    for (int &r : rolls) cin >> r;
    search(0, 0, 0);
    cout << answer << '\n';
}

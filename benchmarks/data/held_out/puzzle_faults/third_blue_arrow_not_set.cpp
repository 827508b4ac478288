// Mistake: the loop that sets the blue arrows stops one short, so a piece on the ring's 30 stays on the ring.
#include <iostream>
using namespace std;

struct Node {
    int score = 0;
    bool taken = false;
    Node *red = nullptr, *blue = nullptr;
} ring[22], west[3], south[2], east[3], tail[3];
Node *const goal = &ring[21];
Node *horse[4];
int dice[10], ans;

void link(Node *row, initializer_list<int> scores, Node *end) {
    for (int s : scores) row->score = s, row->red = row + 1, row++;
    row[-1].red = end;
}

void play(int turn, int total) {
    if (turn == 10) { ans = max(ans, total); return; }
    for (int i = 0; i < 4; i++) {
        Node *from = horse[i];
        if (from == goal) continue;
        Node *to = from->blue ? from->blue : from->red;
        for (int s = 1; s < dice[turn] && to != goal; s++) to = to->red;
        if (to == goal || !to->taken) {
            from->taken = false;
            to->taken = true;
            horse[i] = to;
            play(turn + 1, total + to->score);
            horse[i] = from;
            to->taken = false;
            from->taken = true;
        }
    }
}

int main() {
    for (int i = 0; i <= 20; i++) ring[i].score = 2 * i, ring[i].red = &ring[i + 1];
    link(west, {13, 16, 19}, tail);
    link(south, {22, 24}, tail);
    link(east, {28, 27, 26}, tail);
    link(tail, {25, 30, 35}, &ring[20]);
    Node *arms[] = {west, south, east};
    for (int i = 1; i < 3; i++) ring[5 * i].blue = arms[i - 1];
    for (auto &h : horse) h = ring;
    for (int &d : dice) cin >> d;
    play(0, 0);
    cout << ans << endl;
}

// To skip interchangeable pieces it compares the points under them, so one of two pieces on like-numbered cells is never tried.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Cell {
    int points = 0;
    Cell *next = nullptr, *shortcut = nullptr;
} ring[22], inner[11];
Cell *const goal = ring + 21;
Cell *piece[4] = {ring, ring, ring, ring};
int dice[10], allocated;

Cell *path(vector<int> points, Cell *then) {
    for (int i = points.size() - 1; i >= 0; i--) {
        inner[allocated] = {points[i], then, nullptr};
        then = &inner[allocated++];
    }
    return then;
}

int best(int t) {
    if (t == 10) return 0;
    int result = -1000;
    bool tried[41] = {};
    for (Cell *&p : piece) {
        if (p == goal || tried[p->points]) continue;
        tried[p->points] = true;
        Cell *from = p, *to = p->shortcut ? p->shortcut : p->next;
        for (int k = 1; k < dice[t] && to != goal; k++) to = to->next;
        if (to != goal && count(piece, piece + 4, to)) continue;
        p = to;
        result = max(result, to->points + best(t + 1));
        p = from;
    }
    return result;
}

int main() {
    for (int i = 0; i <= 20; i++) ring[i] = {2 * i, ring + i + 1, nullptr};
    Cell *centre = path({25, 30, 35}, ring + 20);
    ring[5].shortcut = path({13, 16, 19}, centre);
    ring[10].shortcut = path({22, 24}, centre);
    ring[15].shortcut = path({28, 27, 26}, centre);
    for (int &d : dice) cin >> d;
    cout << best(0) << endl;
}

// Mistake: finish is marked as taken like any other cell, so only one piece can ever finish.
#include <bits/stdc++.h>
using namespace std;
struct Node { int score = 0; Node *red = nullptr, *blue = nullptr; bool taken = false; };
Node ring[22], *piece[4], *goal = &ring[21];
int dice[10], answer;
Node *chain(vector<int> v, Node *last) {
    for (int i = v.size() - 1; i >= 0; i--) {
        Node *n = new Node;
        n->score = v[i];
        n->red = last;
        last = n;
    }
    return last;
}
void search(int k, int total) {
    if (k == 10) { answer = max(answer, total); return; }
    for (auto &p : piece) {
        if (p == goal) continue;
        Node *from = p, *to = p->blue ? p->blue : p->red;
        for (int s = 1; s < dice[k] && to != goal; s++) to = to->red;
        if (to->taken) continue;
        from->taken = false; to->taken = true; p = to;
        search(k + 1, total + to->score);
        to->taken = false; from->taken = true; p = from;
    }
}
int main() {
    for (int i = 0; i <= 20; i++) { ring[i].score = i * 2; ring[i].red = &ring[i + 1]; }
    Node *centre = chain({25, 30, 35}, &ring[20]);
    ring[5].blue = chain({13, 16, 19}, centre);
    ring[10].blue = chain({22, 24}, centre);
    ring[15].blue = chain({28, 27, 26}, centre);
    for (auto &p : piece) p = ring;
    for (int &d : dice) cin >> d;
    search(0, 0);
    cout << answer << "\n";
}

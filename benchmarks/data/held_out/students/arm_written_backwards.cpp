// Mistake: the arm from 30 is scored 26 27 28, as it reads left to right in the picture, instead of 28 27 26.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;
struct State { int pos[4], turn, score; };
vector<int> adj[33];
int w[33];
int main() {
    int dice[10];
    for (int i = 0; i < 10; i++) cin >> dice[i];
    for (int i = 0; i <= 20; i++) { adj[i].push_back(i + 1); w[i] = i * 2; }
    adj[21] = {21};
    adj[5].push_back(22); adj[22] = {23}; adj[23] = {24}; adj[24] = {30};
    adj[10].push_back(25); adj[25] = {26}; adj[26] = {30};
    adj[15].push_back(27); adj[27] = {28}; adj[28] = {29}; adj[29] = {30};
    adj[30] = {31}; adj[31] = {32}; adj[32] = {20};
    w[22] = 13; w[23] = 16; w[24] = 19;
    w[25] = 22; w[26] = 24;
    w[27] = 26; w[28] = 27; w[29] = 28;
    w[30] = 25; w[31] = 30; w[32] = 35;
    queue<State> q;
    q.push({{0, 0, 0, 0}, 0, 0});
    int ans = 0;
    while (!q.empty()) {
        State s = q.front();
        q.pop();
        if (s.turn == 10) { ans = max(ans, s.score); continue; }
        for (int i = 0; i < 4; i++) {
            if (s.pos[i] == 21) continue;
            int c = adj[s.pos[i]].back();
            for (int k = 1; k < dice[s.turn]; k++) c = adj[c][0];
            bool can = true;
            for (int p : s.pos) if (p == c && c != 21) can = false;
            if (can) {
                State n = s;
                n.pos[i] = c; n.turn++; n.score += w[c];
                q.push(n);
            }
            if (s.pos[i] == 0) break;
        }
    }
    cout << ans << '\n';
}

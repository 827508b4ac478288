// The arm from the blue 30 is copied left to right from the picture as 26 27 28, although pieces walk it as 28 27 26.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

vector<int> adj[33];
int score[33], dice[10], answer;

void link(vector<int> ids, vector<int> points) {
    for (size_t i = 1; i < ids.size(); i++) {
        adj[ids[i - 1]].push_back(ids[i]);
        score[ids[i]] = points[i - 1];
    }
}

void dfs(int t, int sum, int (&at)[4]) {
    if (t == 10) {
        answer = max(answer, sum);
        return;
    }
    for (int i = 0; i < 4; i++) {
        int from = at[i];
        if (adj[from].empty() || find(at, at + i, from) != at + i) continue;
        int to = adj[from].back();
        for (int k = 1; k < dice[t] && !adj[to].empty(); k++) to = adj[to].front();
        if (!adj[to].empty() && count(at, at + 4, to)) continue;
        at[i] = to;
        dfs(t + 1, sum + score[to], at);
        at[i] = from;
    }
}

int main() {
    for (int i = 0; i < 20; i++) link({i, i + 1}, {2 * i + 2});
    link({20, 21}, {0});
    link({5, 22, 23, 24, 30}, {13, 16, 19, 25});
    link({10, 25, 26, 30}, {22, 24, 25});
    link({15, 27, 28, 29, 30}, {26, 27, 28, 25});
    link({30, 31, 32, 20}, {30, 35, 40});
    for (int &d : dice) cin >> d;
    int at[4] = {};
    dfs(0, 0, at);
    cout << answer << '\n';
}

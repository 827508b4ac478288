#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> colour(n), dist(n, -1);
    vector<vector<int>> cells(n + 1);
    for (int i = 0; i < n; i++) {
        scanf("%d", &colour[i]);
        cells[colour[i]].push_back(i);
    }
    queue<int> todo;
    todo.push(0);
    dist[0] = 0;
    while (!todo.empty()) {
        int u = todo.front();
        todo.pop();
        vector<int> moves;
        moves.swap(cells[colour[u]]);  // Each colour is used once.
        if (u > 0) moves.push_back(u - 1);
        if (u + 1 < n) moves.push_back(u + 1);
        for (int v : moves)
            if (dist[v] < 0) {
                dist[v] = dist[u] + 1;
                todo.push(v);
            }
    }
    printf("%d\n", dist[n - 1]);
}

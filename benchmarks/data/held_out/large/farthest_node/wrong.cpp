// Rerooting goes through all the siblings of every child.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<vector<int>> adj(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        adj[u].push_back(v);
        adj[v].push_back(u);
    }
    vector<int> order{1}, parent(n + 1), down(n + 1), up(n + 1);
    for (int i = 0; i < n; i++)
        for (int v : adj[order[i]])
            if (v != parent[order[i]]) {
                parent[v] = order[i];
                order.push_back(v);
            }
    for (int i = n - 1; i > 0; i--) {
        int v = order[i];
        down[parent[v]] = max(down[parent[v]], down[v] + 1);
    }
    for (int u : order) {
        for (int v : adj[u]) {
            if (v == parent[u]) continue;
            up[v] = up[u] + 1;
            for (int w : adj[u])
                if (w != v && w != parent[u]) up[v] = max(up[v], down[w] + 2);
        }
    }
    for (int v = 1; v <= n; v++) printf("%d\n", max(up[v], down[v]));
}

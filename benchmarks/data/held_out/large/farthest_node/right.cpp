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
        int first = up[u], second = 0;
        for (int v : adj[u])
            if (v != parent[u]) {
                second = max(second, min(first, down[v] + 1));
                first = max(first, down[v] + 1);
            }
        for (int v : adj[u])
            if (v != parent[u]) up[v] = 1 + (down[v] + 1 == first ? second : first);
    }
    for (int v = 1; v <= n; v++) printf("%d\n", max(up[v], down[v]));
}

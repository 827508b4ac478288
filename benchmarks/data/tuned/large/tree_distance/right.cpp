#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, q;
    scanf("%d %d", &n, &q);
    vector<vector<int>> adj(n + 1);
    for (int i = 1; i < n; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        adj[u].push_back(v);
        adj[v].push_back(u);
    }
    vector<int> parent(n + 1), depth(n + 1), order = {1};
    for (int i = 0; i < n; i++) {
        int u = order[i];
        for (int v : adj[u]) {
            if (v == parent[u]) continue;
            parent[v] = u;
            depth[v] = depth[u] + 1;
            order.push_back(v);
        }
    }
    vector<vector<int>> up(17, parent);
    for (int k = 1; k < 17; k++)
        for (int u = 1; u <= n; u++) up[k][u] = up[k - 1][up[k - 1][u]];
    while (q--) {
        int a, b;
        scanf("%d %d", &a, &b);
        int both = depth[a] + depth[b];
        if (depth[a] < depth[b]) swap(a, b);
        for (int k = 0, gap = depth[a] - depth[b]; k < 17; k++)
            if (gap >> k & 1) a = up[k][a];
        for (int k = 16; k >= 0; k--)
            if (up[k][a] != up[k][b]) a = up[k][a], b = up[k][b];
        if (a != b) a = parent[a];
        printf("%d\n", both - 2 * depth[a]);
    }
}

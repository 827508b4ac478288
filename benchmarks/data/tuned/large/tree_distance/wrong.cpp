// The common ancestor is found by climbing one edge at a time.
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
    while (q--) {
        int a, b;
        scanf("%d %d", &a, &b);
        int both = depth[a] + depth[b];
        if (depth[a] < depth[b]) swap(a, b);
        while (depth[a] > depth[b]) a = parent[a];
        while (a != b) a = parent[a], b = parent[b];
        printf("%d\n", both - 2 * depth[a]);
    }
}

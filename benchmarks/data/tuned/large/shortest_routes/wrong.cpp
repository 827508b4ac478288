// Dijkstra does not skip stale heap entries.
#include <bits/stdc++.h>
using namespace std;
using Entry = pair<long long, int>;

const long long INF = 1e18;

int main() {
    int n, m;
    scanf("%d %d", &n, &m);
    vector<vector<pair<int, int>>> adj(n + 1);
    while (m--) {
        int u, v, w;
        scanf("%d %d %d", &u, &v, &w);
        adj[u].push_back({v, w});
    }
    vector<long long> dist(n + 1, INF);
    priority_queue<Entry, vector<Entry>, greater<Entry>> heap;
    dist[1] = 0;
    heap.push({0, 1});
    while (!heap.empty()) {
        auto [d, u] = heap.top();
        heap.pop();
        for (auto [v, w] : adj[u]) {
            if (d + w < dist[v]) {
                dist[v] = d + w;
                heap.push({dist[v], v});
            }
        }
    }
    for (int v = 1; v <= n; v++) printf("%lld%c", dist[v] < INF ? dist[v] : -1, v < n ? ' ' : '\n');
}

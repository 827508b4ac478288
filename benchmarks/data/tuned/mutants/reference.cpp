// The weight of a least spanning forest, and for each query the least that the heaviest edge of a path can be.
#include <bits/stdc++.h>
using namespace std;

const int N = 100005;
int parent[N], height[N], joined_by[N];

struct Edge {
    int u, v, w;
};

int root(int x) {
    while (parent[x] != x) x = parent[x];
    return x;
}

int depth(int x) {
    int steps = 0;
    for (; parent[x] != x; x = parent[x]) steps++;
    return steps;
}

int bottleneck(int a, int b) {
    if (root(a) != root(b)) return -1;
    int worst = 0, above = depth(a) - depth(b);
    while (a != b) {
        if (above < 0) {
            swap(a, b);
            above = -above;
        }
        worst = max(worst, joined_by[a]);
        a = parent[a];
        above--;
    }
    return worst;
}

int main() {
    int n, m, q;
    scanf("%d %d %d", &n, &m, &q);
    vector<Edge> edges(m);
    for (Edge &e : edges) scanf("%d %d %d", &e.u, &e.v, &e.w);
    sort(edges.begin(), edges.end(), [](Edge x, Edge y) { return x.w < y.w; });
    for (int i = 1; i <= n; i++) parent[i] = i;
    long long total = 0;
    for (Edge e : edges) {
        int a = root(e.u), b = root(e.v);
        if (a == b) continue;
        if (height[a] > height[b]) swap(a, b);
        parent[a] = b;
        joined_by[a] = e.w;
        height[b] = max(height[b], height[a] + 1);
        total += e.w;
    }
    printf("%lld\n", total);
    for (int a, b; q > 0; q--) {
        scanf("%d %d", &a, &b);
        printf("%d\n", bottleneck(a, b));
    }
}

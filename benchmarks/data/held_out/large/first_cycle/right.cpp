#include <cstdio>
#include <numeric>
#include <vector>
using namespace std;

vector<int> parent;

int root(int v) {
    while (parent[v] != v) {
        parent[v] = parent[parent[v]];
        v = parent[v];
    }
    return v;
}

int main() {
    int n, m, first = 0;
    scanf("%d %d", &n, &m);
    parent.resize(n + 1);
    iota(parent.begin(), parent.end(), 0);
    for (int i = 1; i <= m && !first; i++) {
        int u, v;
        scanf("%d %d", &u, &v);
        u = root(u);
        v = root(v);
        if (u == v) first = i;
        parent[u] = v;
    }
    printf("%d\n", first);
}

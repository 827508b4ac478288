#include <cstdio>

const int MAXN = 20005, MAXM = 25005;
int head[MAXN], target[2 * MAXM], following[2 * MAXM], edges;
bool seen[MAXN];

void add(int u, int v) {
    target[++edges] = v;
    following[edges] = head[u];
    head[u] = edges;
}

void visit(int u) {
    seen[u] = true;
    for (int e = head[u]; e; e = following[e])
        if (!seen[target[e]]) visit(target[e]);
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, m, components = 0;
        scanf("%d %d", &n, &m);
        edges = 0;
        for (int u = 1; u <= n; u++) head[u] = 0, seen[u] = false;
        while (m--) {
            int u, v;
            scanf("%d %d", &u, &v);
            add(u, v);
            add(v, u);
        }
        for (int u = 1; u <= n; u++) {
            if (seen[u]) continue;
            components++;
            visit(u);
        }
        printf("%d\n", components);
    }
}

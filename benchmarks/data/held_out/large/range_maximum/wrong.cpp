// The recursive segment tree has 2N nodes, where it needs up to 4N.
#include <algorithm>
#include <cstdio>
using namespace std;

const int N = 200005;
int best[2 * N];

void update(int node, int lo, int hi, int i, int x) {
    if (lo == hi) {
        best[node] = x;
        return;
    }
    int mid = (lo + hi) / 2;
    if (i <= mid) update(2 * node, lo, mid, i, x);
    else update(2 * node + 1, mid + 1, hi, i, x);
    best[node] = max(best[2 * node], best[2 * node + 1]);
}

int query(int node, int lo, int hi, int l, int r) {
    if (r < lo || hi < l) return 0;
    if (l <= lo && hi <= r) return best[node];
    int mid = (lo + hi) / 2;
    return max(query(2 * node, lo, mid, l, r), query(2 * node + 1, mid + 1, hi, l, r));
}

int main() {
    int n, q, kind, x, y;
    scanf("%d %d", &n, &q);
    for (int i = 1; i <= n; i++) {
        scanf("%d", &x);
        update(1, 1, n, i, x);
    }
    while (q--) {
        scanf("%d %d %d", &kind, &x, &y);
        if (kind == 1) update(1, 1, n, x, y);
        else printf("%d\n", query(1, 1, n, x, y));
    }
}

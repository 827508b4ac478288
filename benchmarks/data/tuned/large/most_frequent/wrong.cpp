// A memset clears the whole table in every test case.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <vector>

int seen[1000001];

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, best = 0;
        scanf("%d", &n);
        std::vector<int> a(n);
        for (int& x : a) {
            scanf("%d", &x);
            best = std::max(best, ++seen[x]);
        }
        printf("%d\n", best);
        memset(seen, 0, sizeof seen);
    }
}

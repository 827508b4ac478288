#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

const long long INF = 1e18;

int main() {
    int n, k;
    scanf("%d %d", &n, &k);
    std::vector<int> h(n);
    for (int& x : h) scanf("%d", &x);
    std::vector<long long> cost(n, INF);
    cost[0] = 0;
    for (int i = 1; i < n; i++)
        for (int j = std::max(0, i - k); j < i; j++)
            cost[i] = std::min(cost[i], cost[j] + std::abs(h[i] - h[j]));
    printf("%lld\n", cost[n - 1]);
}

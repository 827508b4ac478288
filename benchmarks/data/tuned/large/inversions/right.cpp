#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::vector<int> fenwick(n + 1);
    long long total = 0;
    for (int i = 0; i < n; i++) {
        int x, smaller = 0;
        std::cin >> x;
        for (int j = x; j > 0; j -= j & -j) smaller += fenwick[j];
        for (int j = x; j <= n; j += j & -j) fenwick[j]++;
        total += i - smaller;
    }
    std::cout << total << '\n';
}

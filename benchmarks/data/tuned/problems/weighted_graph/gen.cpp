#include <algorithm>
#include <iostream>
#include <random>
#include <vector>

int main(int, char **argv) {
    std::mt19937 rng(std::stoi(argv[1]));
    auto between = [&](int low, int high) { return std::uniform_int_distribution(low, high)(rng); };
    int n = between(2, 12);
    std::vector<std::pair<int, int>> pairs;
    for (int u = 1; u <= n; u++)
        for (int v = u + 1; v <= n; v++) pairs.emplace_back(u, v);
    int m = between(1, std::min<int>(pairs.size(), 25));
    std::shuffle(pairs.begin(), pairs.end(), rng);
    std::cout << n << ' ' << m << '\n';
    for (int i = 0; i < m; i++) std::cout << pairs[i].first << ' ' << pairs[i].second << ' ' << between(1, 100) << '\n';
}

#include <chrono>
#include <iostream>
#include <random>

int main() {
    std::mt19937 rng(std::chrono::steady_clock::now().time_since_epoch().count());
    int tests = 1 + rng() % 6;
    std::cout << tests << '\n';
    while (tests--) {
        int n = 1 + rng() % 15;
        std::cout << n << '\n';
        for (int i = 1; i <= n; i++) std::cout << 1 + rng() % 200 << " \n"[i == n];
    }
}

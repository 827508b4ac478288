#include <iostream>
#include <random>

int main(int, char **argv) {
    std::mt19937_64 rng(std::stoll(argv[1]));
    int n = rng() % 45 + 1;
    std::cout << n << ' ' << rng() % 100 + 1 << '\n';
    for (int i = 1; i <= n; i++) std::cout << rng() % 30 + 1 << " \n"[i == n];
    for (int i = 1; i <= n; i++) std::cout << rng() % 100 + 1 << " \n"[i == n];
}

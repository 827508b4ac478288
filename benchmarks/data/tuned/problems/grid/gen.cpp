#include <iostream>
#include <random>

int main(int, char **argv) {
    std::mt19937 rng(std::stoi(argv[1]));
    std::uniform_int_distribution<> side(1, 10);
    std::uniform_real_distribution<> fraction(0, 1);
    int rows = side(rng), columns = side(rng);
    std::cout << rows << ' ' << columns << '\n';
    while (rows--)
        for (int i = 1; i <= columns; i++) std::cout << (fraction(rng) < 0.5) << " \n"[i == columns];
}

#include <bits/stdc++.h>

int main(int, char **argv) {
    std::mt19937 random(std::stoi(argv[1]));
    int n = 1 + random() % 60;
    std::cout << n << '\n';
    while (n--) std::cout << 1 + random() % 100 << " \n"[n == 0];
}

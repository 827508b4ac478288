#include <cstdio>
#include <cstdlib>

int main(int, char **argv) {
    std::srand(std::atoi(argv[1]));
    int n = std::rand() % 60 + 1;
    std::printf("%d\n", n);
    while (n--) std::printf(n ? "%d " : "%d\n", std::rand() % 1000 + 1);
}

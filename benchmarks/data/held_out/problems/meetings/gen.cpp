#include <cstdio>
#include <cstdlib>

int main(int, char **argv) {
    srand(atoi(argv[1]));
    int n = 1 + rand() % 50;
    printf("%d\n", n);
    while (n--) {
        int start = rand() % 101;
        printf("%d %d\n", start, start + rand() % 16);
    }
}

#include <cstdio>
#include <cstdlib>

int main(int, char **argv) {
    srand(atoi(argv[1]));
    int n = 1 + rand() % 80;
    printf("%d\n", n);
    while (n--) printf(n ? "%c " : "%c\n", "abc"[rand() % 3]);
    for (int left = 1 + rand() % 4; left--;) putchar('a' + rand() % 3);
    puts("");
}

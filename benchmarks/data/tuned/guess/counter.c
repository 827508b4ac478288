// Guesses 0, 1, 2 and so on.
#include <stdio.h>

int main(void) {
    int n;
    char reply = '>';
    if (scanf("%d", &n) != 1) return 1;
    for (int guess = 0; reply != '='; guess++) {
        printf("%d\n", guess);
        if (fflush(stdout) || scanf(" %c", &reply) != 1) return 1;
    }
}

// Says n, and answers each guess with <, > or =, as the hidden number is to it.
#include <stdio.h>

int main(int count, char **arguments) {
    int n, secret, guess;
    if (count < 2 || fscanf(fopen(arguments[1], "r"), "%d %d", &n, &secret) != 2) return 3;
    printf("%d\n", n);
    while (fflush(stdout) == 0 && scanf("%d", &guess) == 1) {
        puts(secret < guess ? "<" : secret > guess ? ">" : "=");
        if (guess == secret) return 0;
    }
    return 1;
}

// A binary search.
#include <stdio.h>

int main(void) {
    int low = 0, high;
    char reply = '>';
    if (scanf("%d", &high) != 1) return 1;
    while (reply != '=') {
        int middle = low + (high - low) / 2;
        printf("%d\n", middle);
        if (fflush(stdout) || scanf(" %c", &reply) != 1) return 1;
        if (reply == '<') high = middle - 1;
        else low = middle + 1;
    }
}

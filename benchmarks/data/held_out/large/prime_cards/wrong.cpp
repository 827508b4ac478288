// Every value is tested by trial division, with no sieve.
#include <cstdio>

bool is_prime(long long x) {
    for (long long d = 2; d * d <= x; d++)
        if (x % d == 0) return false;
    return x > 1;
}

int main() {
    int t;
    scanf("%d", &t);
    while (t--) {
        int n, x, primes = 0;
        scanf("%d", &n);
        while (n--) {
            scanf("%d", &x);
            primes += is_prime(x);
        }
        printf("%d\n", primes);
    }
}

#include <bitset>
#include <cstdio>
using namespace std;

const int LIMIT = 20000000;
bitset<LIMIT / 2 + 1> composite;  // Odd numbers only.

bool is_prime(int x) { return x == 2 || (x > 2 && x % 2 && !composite[x / 2]); }

int main() {
    for (int p = 3; p * p <= LIMIT; p += 2)
        if (!composite[p / 2])
            for (int x = p * p; x <= LIMIT; x += 2 * p) composite[x / 2] = true;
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

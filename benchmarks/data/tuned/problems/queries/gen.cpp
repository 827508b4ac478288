#include <bits/stdc++.h>
using namespace std;

mt19937 rng;
int between(int low, int high) { return uniform_int_distribution<int>(low, high)(rng); }

int main(int, char **argv) {
    rng.seed(atoi(argv[1]));
    int n = between(1, 20), q = between(1, 20);
    cout << n << ' ' << q << '\n';
    for (int i = 1; i <= n; i++) cout << between(-50, 50) << " \n"[i == n];
    while (q--) {
        if (bernoulli_distribution(0.5)(rng)) {
            cout << "1 " << between(1, n) << ' ' << between(-50, 50) << '\n';
        } else {
            int left = between(1, n);
            cout << "2 " << left << ' ' << between(left, n) << '\n';
        }
    }
}

// An unordered_map with the default hash puts multiples of its bucket count in one bucket.
#include <cstdio>
#include <unordered_map>
using namespace std;

int main() {
    int n;
    long long k, prefix = 0, total = 0;
    scanf("%d %lld", &n, &k);
    unordered_map<long long, int> seen;
    while (n--) {
        seen[prefix]++;
        int x;
        scanf("%d", &x);
        prefix += x;
        auto it = seen.find(prefix - k);
        if (it != seen.end()) total += it->second;
    }
    printf("%lld\n", total);
}

#include <cstdio>
#include <vector>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> a(n);
    for (int &x : a) scanf("%d", &x);
    long long total = 0;
    for (int i = 0; i < n;) {
        int len = 1;
        while (i + len < n && a[i + len - 1] < a[i + len]) len++;
        total += 1LL * len * (len + 1) / 2;
        i += len;
    }
    printf("%lld\n", total);
}

// The longest strictly increasing subsequence of n numbers. Wrong: it has <= where < is meant.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> a(n), length(n, 1);
    for (int i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        for (int j = 0; j < i; j++)
            if (a[j] <= a[i]) length[i] = std::max(length[i], length[j] + 1);
    }
    printf("%d\n", *std::max_element(length.begin(), length.end()));
}

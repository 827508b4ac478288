// Quicksort takes the first item as its pivot.
#include <algorithm>
#include <cstdio>
#include <vector>

void quicksort(std::vector<int>& a, int lo, int hi) {
    if (lo >= hi) return;
    int pivot = a[lo];
    int i = lo, j = hi;
    while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) std::swap(a[i++], a[j--]);
    }
    quicksort(a, lo, j);
    quicksort(a, i, hi);
}

int main() {
    int n;
    scanf("%d", &n);
    std::vector<int> a(n);
    for (int& x : a) scanf("%d", &x);
    quicksort(a, 0, n - 1);
    int best = a[1] - a[0];
    for (int i = 2; i < n; i++) best = std::min(best, a[i] - a[i - 1]);
    printf("%d\n", best);
}

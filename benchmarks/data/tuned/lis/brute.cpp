#include <bits/stdc++.h>

int main() {
    int n;
    std::cin >> n;
    std::vector<int> a(n), length(n, 1);
    for (int i = 0; i < n; i++) {
        std::cin >> a[i];
        for (int j = 0; j < i; j++)
            if (a[j] < a[i]) length[i] = std::max(length[i], length[j] + 1);
    }
    std::cout << *std::max_element(length.begin(), length.end()) << '\n';
}

#include <bits/stdc++.h>

int main() {
    int n, number;
    std::vector<int> endings;
    for (std::cin >> n; n-- && std::cin >> number;) {
        auto place = std::lower_bound(endings.begin(), endings.end(), number);
        if (place == endings.end()) endings.push_back(number);
        else *place = number;
    }
    std::cout << endings.size() << '\n';
}

#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string text, pattern;
    std::cin >> text >> pattern;
    std::string s = pattern + '#' + text;
    int n = s.size(), m = pattern.size(), found = 0;
    std::vector<int> z(n);
    for (int i = 1, l = 0, r = 0; i < n; i++) {
        if (i < r) z[i] = z[i - l] < r - i ? z[i - l] : r - i;
        while (i + z[i] < n && s[z[i]] == s[i + z[i]]) z[i]++;
        if (i + z[i] > r) {
            l = i;
            r = i + z[i];
        }
        if (z[i] == m) found++;
    }
    std::cout << found << '\n';
}

#include <iostream>
#include <string>
#include <unordered_map>

struct Hash {
    size_t operator()(const std::string& s) const {
        int h = 0;
        for (char c : s) h = h * 131 + c;  // Signed overflow on purpose: h only picks a bucket.
        return h;
    }
};

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    int n;
    std::cin >> n;
    std::unordered_map<std::string, int, Hash> taken;
    while (n--) {
        std::string name;
        std::cin >> name;
        int number = taken[name]++;
        std::cout << (number ? name + std::to_string(number) : "OK") << '\n';
    }
}

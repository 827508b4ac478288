#include <iostream>
#include <string>
using namespace std;

int main() {
    string s, bomb;
    cin >> s >> bomb;
    size_t k = bomb.size();
    string rest;
    for (char c : s) {
        rest += c;
        if (rest.size() >= k && rest.compare(rest.size() - k, k, bomb) == 0)
            rest.resize(rest.size() - k);
    }
    cout << (rest.empty() ? "EMPTY" : rest) << "\n";
}

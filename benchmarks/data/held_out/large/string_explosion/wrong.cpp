// After each deletion, find searches the string from its start again.
#include <iostream>
#include <string>
using namespace std;

int main() {
    string s, bomb;
    cin >> s >> bomb;
    size_t k = bomb.size();
    string rest = s;
    for (size_t at = rest.find(bomb); at != string::npos; at = rest.find(bomb))
        rest.erase(at, k);
    cout << (rest.empty() ? "EMPTY" : rest) << "\n";
}

// Every node keeps its own sorted copy of the colours below it.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> parent(n + 1), answer(n + 1);
    for (int v = 2; v <= n; v++) scanf("%d", &parent[v]);
    vector<vector<int>> colours(n + 1);
    for (int v = 1; v <= n; v++) {
        int c;
        scanf("%d", &c);
        colours[v].push_back(c);
    }
    for (int v = n; v >= 1; v--) {
        answer[v] = colours[v].size();
        vector<int>& above = colours[parent[v]];
        vector<int> both;
        both.reserve(above.size() + colours[v].size());
        set_union(above.begin(), above.end(), colours[v].begin(), colours[v].end(), back_inserter(both));
        above = move(both);
    }
    for (int v = 1; v <= n; v++) printf("%d%c", answer[v], v < n ? ' ' : '\n');
}

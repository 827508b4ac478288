#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> parent(n + 1), answer(n + 1);
    for (int v = 2; v <= n; v++) scanf("%d", &parent[v]);
    vector<set<int>> colours(n + 1);
    for (int v = 1; v <= n; v++) {
        int c;
        scanf("%d", &c);
        colours[v].insert(c);
    }
    for (int v = n; v >= 1; v--) {
        answer[v] = colours[v].size();
        set<int>& above = colours[parent[v]];
        if (above.size() < colours[v].size()) swap(above, colours[v]);
        above.insert(colours[v].begin(), colours[v].end());
        colours[v].clear();
    }
    for (int v = 1; v <= n; v++) printf("%d%c", answer[v], v < n ? ' ' : '\n');
}

// The global arrays hold 100,005 items, but n goes up to 200,000.
#include <cstdio>
#include <vector>

const int MAXN = 100005;
int a[MAXN], days[MAXN];

int main() {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    std::vector<int> waiting;
    for (int i = 0; i < n; i++) {
        while (!waiting.empty() && a[waiting.back()] < a[i]) {
            days[waiting.back()] = i - waiting.back();
            waiting.pop_back();
        }
        waiting.push_back(i);
    }
    for (int i = 0; i < n; i++) printf("%d%c", days[i], i + 1 < n ? ' ' : '\n');
}

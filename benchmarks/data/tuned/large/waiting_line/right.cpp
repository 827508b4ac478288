#include <cstdio>
#include <deque>

int main() {
    int q;
    scanf("%d", &q);
    std::deque<long long> line;
    while (q--) {
        int kind;
        scanf("%d", &kind);
        if (kind == 1) {
            long long x;
            scanf("%lld", &x);
            line.push_back(x);
        } else if (line.empty()) {
            puts("-1");
        } else {
            printf("%lld\n", line.front());
            line.pop_front();
        }
    }
}

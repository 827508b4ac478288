#include "testlib.h"

int main(int argc, char *argv[]) {
    registerGen(argc, argv, 1);
    int n = rnd.next(2, 40);
    std::vector<int> labels = rnd.perm(n, 1);
    std::vector<std::pair<int, int>> edges;
    for (int i = 1; i < n; i++) edges.emplace_back(labels[rnd.next(i)], labels[i]);
    shuffle(edges.begin(), edges.end());
    println(n);
    for (auto edge : edges) println(edge.first, edge.second);
}

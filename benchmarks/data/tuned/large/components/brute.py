"""For each test case, count the connected components of an undirected graph."""

for _ in range(int(input())):
    n, m = map(int, input().split())
    label = list(range(n))
    for _ in range(m):
        u, v = map(int, input().split())
        old, new = label[u - 1], label[v - 1]
        label = [new if x == old else x for x in label]
    print(len(set(label)))

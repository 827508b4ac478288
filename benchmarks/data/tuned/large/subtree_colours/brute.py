"""Given the parents of nodes 2 to n and all colours, count the different colours in each subtree."""

n = int(input())
parent = [0, 0, *map(int, input().split())]
colours: list[set[int]] = [set() for _ in range(n + 1)]
for start, colour in enumerate(map(int, input().split()), 1):
    node = start
    while node:
        colours[node].add(colour)
        node = parent[node]
print(*map(len, colours[1:]))

"""Count the pairs of a permutation in which the larger item comes first."""

n = int(input())
p = list(map(int, input().split()))
print(sum(p[j] > p[i] for i in range(n) for j in range(i)))

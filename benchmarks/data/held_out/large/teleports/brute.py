"""Print the fewest moves from cell 1 to n, each to a neighbour or a cell of the same colour."""

n = int(input())
colour = list(map(int, input().split()))
reached = {0}
moves = 0
while n - 1 not in reached:
    reached = {j for i in reached for j in range(n) if abs(i - j) == 1 or colour[i] == colour[j]}
    moves += 1
print(moves)

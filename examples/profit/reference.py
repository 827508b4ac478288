"""The most that buying on one day and selling on a later one can earn, or 0."""

input()
prices = list(map(int, input().split()))
lowest, best = prices[0], 0
for price in prices:
    best = max(best, price - lowest)
    lowest = min(lowest, price)
print(best)

"""The longest strictly increasing subsequence, by keeping the lowest ending of each length."""

from bisect import bisect_left

input()
endings = []
for number in map(int, input().split()):
    place = bisect_left(endings, number)
    endings[place : place + 1] = [number]
print(len(endings))

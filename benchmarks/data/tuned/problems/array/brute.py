"""The longest strictly increasing subsequence."""

input()
numbers = list(map(int, input().split()))
lengths = []
for number in numbers:
    lengths.append(1 + max((lengths[i] for i in range(len(lengths)) if numbers[i] < number), default=0))
print(max(lengths))

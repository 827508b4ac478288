"""The reference: the longest strictly increasing subsequence that ends on each number, from all before it."""

input()
numbers = list(map(int, input().split()))
lengths = []
for number in numbers:
    shorter = [length for earlier, length in zip(numbers, lengths, strict=False) if earlier < number]
    lengths.append(1 + max(shorter, default=0))
print(max(lengths))

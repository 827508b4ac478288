"""A cache that drops the key least recently put or got. Print the value for each get, or -1."""

capacity, q = map(int, input().split())
order, values = [], {}
for _ in range(q):
    command, key, *rest = input().split()
    if command == "put":
        values[key] = rest[0]
    else:
        print(values[key] if key in order else -1)
    if command == "put" or key in order:
        order = [*(other for other in order if other != key), key][-capacity:]

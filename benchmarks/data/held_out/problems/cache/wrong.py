"""A put to a key that is already there does not make it recent.

The smallest failing input: four puts and a get. Something must be dropped, which takes three different keys;
one more put must repeat a key; and only a get prints.
"""

from collections import OrderedDict

capacity, q = map(int, input().split())
cache = OrderedDict()
for _ in range(q):
    command, key, *rest = input().split()
    if command == "put":
        cache[key] = rest[0]
        if len(cache) > capacity:
            cache.popitem(last=False)
    elif key in cache:
        cache.move_to_end(key)
        print(cache[key])
    else:
        print(-1)

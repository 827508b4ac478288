"""Specs that between them use all of the language. Each has a `--where` that leaves few inputs."""

SPECS = {
    "array": ("n\na[n]\nwhere\n1 ≤ n ≤ 200,000\n1 ≤ a_i ≤ 10^9", ("n <= 3", "a <= 3")),
    "cases of trees": (
        """
        t
        repeat t:
            n k
            a[n]
            repeat n - 1: u v w
        where
        1 <= t <= 10^4
        2 <= n <= 2*10^5
        sum(n) <= 2*10^5
        0 <= k <= n
        -10^9 <= a, w <= 10^9
        1 <= u, v <= n
        tree(u, v)
        """,
        ("t <= 2", "sum(n) <= 4", "k <= 1", "a, w == 0"),
    ),
    "queries": (
        "n q\na[n]\nrepeat q: 1 i x | 2 l r\nwhere\n1 <= n, q <= 10^5\n|a|, |x| <= 1000\n1 <= i <= n\n1 <= l <= r <= n",
        ("n, q <= 2", "0 <= a, x <= 1"),
    ),
    "grid": (
        'h w\nrepeat h: row\nwhere\n1 <= h, w <= 500\nletters(row, ".#SE")\nlen(row) == w\n'
        'count(row, "S") == 1\ncount(row, "E") == 1',
        ("h, w <= 2",),
    ),
    "matrix": (
        "n m\nrepeat n: a[m]\nwhere\n1 <= n, m\nn * m <= 10^5\na in (0, 1, 2)\nsum(count(a, 2)) == 1",
        ("n, m <= 2",),
    ),
    "graph": (
        "n m\nrepeat m: u v\nwhere\n1 <= n <= 10^5\n0 <= m <= 2*10^5\n1 <= u, v <= n\nsimple(u, v)\nconnected(u, v)",
        ("n <= 3", "m <= 3"),
    ),
    "dag": ("n m\nrepeat m: u v\nwhere\n2 <= n <= 1000\n1 <= m <= 5000\n0 <= u, v < n\nacyclic(u, v)", ("n, m <= 3",)),
    "ordered edges": (
        "n m\nrepeat m: u v\nwhere\n1 <= n <= 100\n0 <= m <= n(n-1)/2\n1 <= u < v <= n\ndistinct(u, v)",
        ("n <= 3",),
    ),
    "parents": ("n\np[n - 1]\nwhere\n1 <= n <= 10^5\n1 <= p <= index", ("n <= 5",)),
    "permutation": ("n\np[n]\nwhere\n1 <= n <= 10^5\npermutation(p)", ("n <= 4",)),
    "increasing": ("n k\nx[n]\nwhere\n2 <= k <= n <= 10^5\n0 <= x <= 10^9\nincreasing(x)", ("n <= 3", "x <= 3")),
    "falling": ("n\na[n]\nwhere\n0 <= n <= 1000\n-5 <= a <= 5\nsorted(-a)", ("n <= 3", "|a| <= 1")),
    "up to 0 0": ("repeat 1..20: a b\n0 0\nwhere\n0 <= a, b <= 100", ("repeats <= 2", "a, b <= 1")),
    "up to the end": (
        'repeat 1..100: s\nwhere\nletters(s, "a-z ")\nlen(s) <= 80',
        ("repeats <= 2", "len(s) <= 3", 'letters(s, "a ")'),
    ),
    "commands": (
        'q\nrepeat q: op x | "top"\nblank\n"end"\nwhere\n1 <= q <= 100\nop in ("add", "del")\nx in (0, 2, 4)',
        ("q <= 2",),
    ),
    "reals": (
        "n\nrepeat n: x y\nwhere\n1 <= n <= 50\ndecimals(x, y, 1)\n|x|, |y| <= 100\ndistinct(x, y)",
        ("n <= 2", "0 <= x, y <= 0.1"),
    ),
    "primes": ("p a b\nwhere\n2 <= p <= 10^9\nprime(p)\n0 <= a, b < p\n(a + b) % p != 0", ("p <= 5",)),
    "exact sum": (
        "n s\na[n]\nwhere\n1 <= n <= 1000\n1 <= s <= 10^6\n0 <= a <= 10^4\nsum(a) == s",
        ("n <= 3", "a <= 2"),
    ),
    "lists": (
        "n\nrepeat n: k a[k]\nwhere\n1 <= n <= 100\n0 <= k < n\n1 <= a <= n\ndistinct(a)\nsum(k) <= 300",
        ("n <= 2",),
    ),
    "triangle": ("n\nrepeat n: a[index]\nwhere\n1 <= n <= 500\n0 <= a <= 9999", ("n <= 2", "a <= 2")),
    "paired arrays": (
        "n\nl[n]\nr[n]\nk\nwhere\n1 <= n <= 1000\n1 <= l < r <= 10^18\n1 <= k <= max(r)\nmin(l) == 1",
        ("n <= 2", "r <= 3"),
    ),
    "either": ("n\np[n]\nwhere\n1 <= n <= 100\np == -1 or 1 <= p <= n\np != index\np[1] == -1", ("n <= 3",)),
    "neighbours": ("n\na[n]\nwhere\n1 <= n <= 1000\n1 <= a <= 100\na != a[index - 1]", ("n <= 3", "a <= 3")),
    "colours": (
        'n k\nrepeat n: c s\nwhere\n1 <= k <= n <= 1000\n1 <= c <= k\ndifferent(c) == k\nletters(s, "a-c")\n|s| <= 9\n'
        "different(s) <= 2",
        ("n <= 3", "|s| == 1"),
    ),
    "words": (
        'n\nw[n]\ns\nwhere\n1 <= n <= 1000\nletters(w, s, "a-c")\n1 <= |w| <= 8\n'
        "sum(|w|) <= 2000\n0 <= |s| <= 100\ndistinct(w)",
        ("n <= 2", "|w| <= 1", "|s| <= 1"),
    ),
}

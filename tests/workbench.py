"""Small problems of a user's own, and a way to save one and run the command on it."""

import json
import shlex

from tests.sources import edited
from tests.support import EXAMPLES, rows, save, yutcheck

LIS = {name: (EXAMPLES / "lis" / name).read_text() for name in ("fast.cpp", "right.py", "brute.py", "gen.py")}
LIS["wrong.py"] = edited(LIS["right.py"], "bisect_left", "bisect_right")
LIS["gen.cpp"] = r"""#include <cstdio>
#include <cstdlib>
int main(int, char **argv) {
    srand(atoi(argv[1]));
    int n = 20 + rand() % 41;
    printf("%d\n", n);
    while (n--) printf(n ? "%d " : "%d\n", 1 + rand() % 100);
}
"""
LIS["validator.py"] = """n, numbers = int(input()), list(map(int, input().split()))
assert 1 <= n == len(numbers) <= 60 and all(1 <= number <= 100 for number in numbers)
"""

# How many parts a graph has. The wrong program joins the ends of an edge, and not their roots.
GRAPH = {
    "gen.js": """let seed = Number(process.argv[2]);
const below = (n) => (seed = (seed * 48271) % 2147483647) % n;
const n = 2 + below(6), m = below(9);
console.log(n, m);
for (let i = 0; i < m; i++) console.log(1 + below(n), 1 + below(n));
""",
    "brute.py": """n, m = map(int, input().split())
part = list(range(n + 1))
for _ in range(m):
    u, v = (part[int(word)] for word in input().split())
    part = [u if each == v else each for each in part]
print(len(set(part)) - 1)
""",
    "right.java": """import java.util.Scanner;
public class Main {
    static int[] up;
    static int root(int x) { return up[x] == 0 ? x : root(up[x]); }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), m = in.nextInt(), parts = n;
        up = new int[n + 1];
        while (m-- > 0) {
            int u = in.nextInt(), v = in.nextInt();
            if (root(u) != root(v)) { up[root(u)] = root(v); parts--; }
        }
        System.out.println(parts);
    }
}
""",
}
GRAPH["wrong.java"] = edited(GRAPH["right.java"], "up[root(u)] = root(v)", "up[u] = root(v)")

# The mean of some numbers. The wrong program divides whole numbers.
MEAN = {
    "gen.py": "from random import randint\nn = randint(1, 9)\nprint(n)\nprint(*[randint(1, 99) for _ in range(n)])",
    "brute.py": "n = int(input())\nprint(sum(map(int, input().split())) / n)",
    "right.c": r"""#include <stdio.h>
int main(void) {
    int n, x, sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &x), sum += x;
    printf("%.7f\n", (double)sum / n);
}
""",
}
MEAN["wrong.c"] = edited(MEAN["right.c"], "(double)sum / n", "(double)(sum / n)")

# One number in, and its double out.
DOUBLE = {
    "gen.py": "import random\nprint(random.randint(1, 10**6))",
    "brute.py": "print(2 * int(input()))",
    "right.py": "n = int(input())\nprint(n + n)",
    "wrong.py": "n = int(input())\nprint(n + n + (n > 9))",
}

# Any two positive numbers that add up to n.
SPLIT = {
    "gen.py": "import random\nprint(random.randint(2, 50))",
    "low.py": "print(1, int(input()) - 1)",
    "half.py": "n = int(input())\nprint(n // 2, n - n // 2)",
    "wrong.py": "n = int(input())\nprint(n // 2, n // 2)",
    "checker.py": """import sys
n, (a, b) = int(open(sys.argv[1]).read()), map(int, open(sys.argv[2]).read().split())
if min(a, b) < 1 or a + b != n:
    sys.exit(f"{a} and {b} do not make {n}")
""",
}

JUDGED = ("--reference", "brute.py", "--generator", "gen.py")


class Workbench:
    """A user's folder."""

    def __init__(self, folder):
        self.folder = folder

    def save(self, *sets):
        for files in sets:
            for name, text in files.items():
                save(self.folder / name, text)
        return self

    def run(self, *words, code, **options):
        done = yutcheck(*words, cwd=self.folder, **options)
        assert done.returncode == code, done.stdout + done.stderr
        return done

    def rows(self, *words, code, **options):
        return rows(*words, cwd=self.folder, code=code, **options)

    def refusal(self, *words, **options):
        done = self.run(*words, code=2, **options)
        assert done.stdout == ""
        return done.stderr

    def repeat(self, row):
        """The same subject's row, from its repeat line."""
        done = self.run(*shlex.split(row["counterexample"]["repeat"])[1:], "--json", code=1)
        (again,) = (each for each in json.loads(done.stdout)["subjects"] if each["name"] == row["name"])
        assert (again["verdict"], again["counterexample"]["input"]) == (row["verdict"], row["counterexample"]["input"])
        return again

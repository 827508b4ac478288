"""Query 1 adds x to the back of a line, and query 2 removes and prints its front, or prints -1 if it is empty."""

line: list[str] = []
for _ in range(int(input())):
    query = input().split()
    if query[0] == "1":
        line = [*line, query[1]]
    else:
        print(line[0] if line else -1)
        line = line[1:]

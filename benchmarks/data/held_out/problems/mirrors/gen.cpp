#include "testlib.h"

int main(int argc, char *argv[]) {
    registerGen(argc, argv, 1);
    int h = rnd.next(2, 12), w = rnd.next(2, 12);
    std::vector<std::vector<char>> grid(h, std::vector<char>(w));
    for (auto &row : grid)
        for (char &cell : row) cell = rnd.any(std::string(".../\\"));
    int y = rnd.next(h), x = rnd.next(w);
    grid[y][x] = 'S';
    println(h, w);
    for (auto &row : grid) println(row);
}

#include "testlib.h"

int main(int argc, char **argv) {
    registerGen(argc, argv, 1);
    std::vector<int> a(rnd.next(1, 60));
    for (int &each : a) each = rnd.next(1, 100);
    println(a.size());
    println(a);
}

#include "testlib.h"

int main(int argc, char *argv[]) {
    registerGen(argc, argv, 1);
    int capacity = rnd.next(2, 5), q = rnd.next(1, 40);
    println(capacity, q);
    while (q--) {
        std::string key = rnd.next("[a-g]");
        if (rnd.next(3)) println("put", key, rnd.next(1, 99));
        else println("get", key);
    }
}

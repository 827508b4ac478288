#include "testlib.h"

int main(int argc, char **argv) {
    registerTestlibCmd(argc, argv);
    int expected = ans.readInt(), got = ouf.readInt();
    if (expected != got) quitf(_wa, "expected %d, got %d", expected, got);
    quitf(_ok, "%d", got);
}

// Accepts ten digits from 1 to 5, with single spaces between them and one newline after.
#include <cstdio>

// The exit codes that the package format asks for.
const int VALID = 42, INVALID = 43;
const int ROLLS = 10;

int reject(const char *reason, int roll) {
    std::fprintf(stderr, "roll %d: %s\n", roll, reason);
    return INVALID;
}

int main() {
    for (int roll = 1; roll <= ROLLS; roll++) {
        int digit = std::getchar();
        if (digit < '1' || digit > '5') return reject("expected a digit from 1 to 5", roll);
        int after = std::getchar();
        if (roll < ROLLS && after != ' ') return reject("expected a space after it", roll);
        if (roll == ROLLS && after != '\n') return reject("expected a newline after it", roll);
    }
    if (std::getchar() != EOF) return reject("expected the file to end after its line", ROLLS);
    return VALID;
}

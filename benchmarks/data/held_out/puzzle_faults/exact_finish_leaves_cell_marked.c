/* Mistake: a piece that reaches finish by an exact roll does not clear the mark on the cell it left. */
#include <stdio.h>

static const int lane[4][21] = {
    {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20},
    {5, 21, 22, 23, 29, 30, 31, 20},
    {10, 24, 25, 29, 30, 31, 20},
    {15, 26, 27, 28, 29, 30, 31, 20}};
static const int length[4] = {21, 8, 7, 8};
static const int inner[11] = {13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35};
static struct piece { int lane, index, out; } pieces[4];
static int dice[10], best;

static void search(int t, int sum, unsigned marks) {
    if (t == 10) {
        if (sum > best) best = sum;
        return;
    }
    for (struct piece *p = pieces; p < pieces + 4; p++) {
        if (p->out) continue;
        struct piece saved = *p;
        int from = lane[p->lane][p->index];
        p->index += dice[t];
        if (p->index > length[p->lane]) {
            p->out = 1;
            search(t + 1, sum, marks & ~(1u << from));
        } else if (p->index == length[p->lane]) {
            p->out = 1;
            search(t + 1, sum, marks);
        } else {
            int to = lane[p->lane][p->index];
            if (to == 5 || to == 10 || to == 15) p->lane = to / 5, p->index = 0;
            if (!(marks >> to & 1))
                search(t + 1, sum + (to <= 20 ? 2 * to : inner[to - 21]), (marks & ~(1u << from)) | 1u << to);
        }
        *p = saved;
    }
}

int main(void) {
    for (int i = 0; i < 10; i++)
        if (scanf("%d", &dice[i]) != 1) return 1;
    search(0, 0, 0);
    printf("%d\n", best);
    return 0;
}

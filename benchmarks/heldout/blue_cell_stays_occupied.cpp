// A piece on the blue 20 or 30 is renamed to the head of its arm before its slot is freed, so that blue cell stays occupied.
#include <iostream>
using namespace std;

// Row 0 is the ring up to 38, rows 1 to 3 are the arms, and row 4 is the centre and tail.
const int length[5] = {20, 4, 3, 4, 4};
const int inner[5][4] = {{}, {10, 13, 16, 19}, {20, 22, 24}, {30, 28, 27, 26}, {25, 30, 35, 40}};
bool busy[5][20];
int row[4], col[4], dice[10], best;

void dfs(int t, int sum) {
    if (t == 10) {
        best = max(best, sum);
        return;
    }
    for (int i = 0; i < 4 && i <= t; i++) {
        int oldRow = row[i], oldCol = col[i], r = oldRow, c = oldCol;
        if (r == 4 && c >= 4) continue;
        if (r == 0 && (c == 10 || c == 15)) r = c / 5, c = 0;
        bool &left = busy[r][c];
        if (r == 0 && c == 5) r = 1, c = 0;
        c += dice[t];
        if (r < 4 && c >= length[r]) {
            c += (r == 0 ? 3 : 0) - length[r];
            r = 4;
        }
        bool out = r == 4 && c >= 4;
        if (!out && busy[r][c]) continue;
        bool was = left;
        left = false;
        if (!out) busy[r][c] = true;
        row[i] = r, col[i] = c;
        dfs(t + 1, sum + (out ? 0 : r == 0 ? 2 * c : inner[r][c]));
        row[i] = oldRow, col[i] = oldCol;
        if (!out) busy[r][c] = false;
        left = was;
    }
}

int main() {
    for (int &d : dice) cin >> d;
    dfs(0, 0);
    cout << best << '\n';
}

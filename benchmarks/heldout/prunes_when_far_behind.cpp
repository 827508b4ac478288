// A branch is dropped when it trails the best score seen on the same turn by more than 40, as if it could never catch up.
#include <algorithm>
#include <array>
#include <iostream>
#include <stack>
using namespace std;

// Four routes of cell ids; an id is its points, plus 100 inside the ring. -1 is finish.
int route[4][26];
struct Frame { int turn, sum; array<int, 4> lane, step; };

int main() {
    const int arm[4][8] = {{}, {113, 116, 119, 125, 130, 135, 40}, {122, 124, 125, 130, 135, 40},
                           {128, 127, 126, 125, 130, 135, 40}};
    for (int r = 0; r < 4; r++) {
        fill(route[r], route[r] + 26, -1);
        int n = 0;
        for (; n <= (r ? 5 * r : 20); n++) route[r][n] = 2 * n;
        for (int k = 0; arm[r][k]; k++) route[r][n++] = arm[r][k];
    }
    int dice[10], record[11] = {};
    for (int &d : dice) cin >> d;
    stack<Frame> todo;
    todo.push({});
    while (!todo.empty()) {
        Frame f = todo.top();
        todo.pop();
        if (f.sum + 40 < record[f.turn]) continue;
        record[f.turn] = max(record[f.turn], f.sum);
        if (f.turn == 10) continue;
        for (int i = 0; i < 4 && (i == 0 || f.step[i - 1] > 0); i++) {
            if (route[f.lane[i]][f.step[i]] < 0) continue;
            Frame g = f;
            int s = g.step[i] = min(25, f.step[i] + dice[g.turn++]);
            if (g.lane[i] == 0 && s < 20 && s % 5 == 0) g.lane[i] = s / 5;
            int id = route[g.lane[i]][s];
            bool blocked = false;
            for (int j = 0; j < 4; j++) blocked |= id > 0 && id == route[f.lane[j]][f.step[j]];
            if (id > 0) g.sum += id % 100;
            if (!blocked) todo.push(g);
        }
    }
    cout << record[10] << '\n';
}

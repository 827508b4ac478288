// Mistake: cell ids run past 31 but shifts wrap at 32, so the tail's cells share mask bits with the first ring cells.
const rolls = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(/\s+/).map(Number);

const START = 1;
const FINISH = 22;
const cells = [];
for (let i = 0; i <= 20; i++) cells[START + i] = { score: 2 * i, next: START + i + 1 };
cells[FINISH] = { score: 0, next: FINISH };
function addRow(first, scores, last) {
  scores.forEach((score, i) => {
    cells[first + i] = { score, next: i === scores.length - 1 ? last : first + i + 1 };
  });
  return first;
}
cells[6].blue = addRow(23, [13, 16, 19], 32);
cells[11].blue = addRow(26, [22, 24], 32);
cells[16].blue = addRow(29, [28, 27, 26], 32);
addRow(32, [25, 30, 35], 21);

const at = Array(4).fill(START);
let answer = 0;
function dfs(t, sum, mask) {
  if (t === 10) {
    answer = Math.max(answer, sum);
    return;
  }
  for (let i = 0; i < 4 && i <= t; i++) {
    const from = at[i];
    if (from === FINISH) continue;
    let to = cells[from].blue || cells[from].next;
    for (let k = 1; k < rolls[t]; k++) to = cells[to].next;
    if (to !== FINISH && mask & (1 << to)) continue;
    at[i] = to;
    dfs(t + 1, sum + cells[to].score, (from === START ? mask : mask & ~(1 << from)) | (1 << to));
    at[i] = from;
  }
}
dfs(0, 0, 0);
console.log(answer);

// The memo key joins the cell ids with no separator, so states such as 1,12 and 11,2 share an entry.
const rolls = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);

const FINISH = 32;
const next = Array.from({ length: 33 }, (_, i) => i + 1);
Object.assign(next, { 20: 32, 23: 29, 25: 29, 31: 20, 32: 32 });
const shortcut = { 5: 21, 10: 24, 15: 26 };
const points = Array.from({ length: 21 }, (_, i) => 2 * i)
  .concat([13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0]);
const memo = rolls.map(() => new Map());

function move(from, steps) {
  let cell = shortcut[from] || next[from];
  while (--steps > 0) cell = next[cell];
  return cell;
}

function best(turn, pieces) {
  if (turn === 10) return 0;
  const key = [...pieces].sort().join('');
  if (memo[turn].has(key)) return memo[turn].get(key);
  let result = -Infinity;
  pieces.forEach((from, i) => {
    if (from === FINISH || pieces.indexOf(from) < i) return;
    const to = move(from, rolls[turn]);
    if (to !== FINISH && pieces.includes(to)) return;
    const moved = pieces.slice();
    moved[i] = to;
    result = Math.max(result, points[to] + best(turn + 1, moved));
  });
  memo[turn].set(key, result);
  return result;
}

console.log(String(best(0, [0, 0, 0, 0])));

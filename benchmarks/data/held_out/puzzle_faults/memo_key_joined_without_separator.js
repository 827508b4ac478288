// Mistake: the memo key joins the sorted cell ids with no separator, so different states can spell the same key.
const dice = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(/\s+/).map(Number);

const END = 21;
const points = [...Array(21).keys()].map((i) => 2 * i).concat(0, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35);
const bend = { 21: 21, 24: 30, 26: 30, 32: 20 };
const blue = { 5: 22, 10: 25, 15: 27 };
const next = (c) => bend[c] ?? c + 1;
const memo = dice.map(() => new Map());

function solve(turn, pieces) {
  if (turn === 10) return 0;
  const key = [...pieces].sort().join('');
  if (memo[turn].has(key)) return memo[turn].get(key);
  let best = -Infinity;
  pieces.forEach((from, i) => {
    if (from === END) return;
    let to = blue[from] ?? next(from);
    for (let k = 1; k < dice[turn]; k++) to = next(to);
    if (to !== END && pieces.includes(to)) return;
    const moved = pieces.slice();
    moved[i] = to;
    best = Math.max(best, points[to] + solve(turn + 1, moved));
  });
  memo[turn].set(key, best);
  return best;
}

console.log(solve(0, [0, 0, 0, 0]));

// It expects sort() to put finished pieces last, but the default order is by text, so pieces on 6 and 8 come after them and are never moved.
const rolls = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);

// Ring cells are their points, and inner cells are 100 + points.
const END = 42;
const jumps = new Map([[113, 116], [116, 119], [119, 125], [122, 124], [124, 125], [128, 127],
  [127, 126], [126, 125], [125, 130], [130, 135], [135, 40], [END, END]]);
const blue = new Map([[10, 113], [20, 122], [30, 128]]);
const score = (cell) => (cell === END ? 0 : cell % 100);

function walk(cell, steps) {
  for (let k = 0; k < steps; k++) {
    if (k === 0 && blue.has(cell)) cell = blue.get(cell);
    else cell = jumps.get(cell) ?? cell + 2;
  }
  return cell;
}

let states = new Map([['0,0,0,0', 0]]);
for (const roll of rolls) {
  const following = new Map();
  for (const [key, total] of states) {
    const cells = key.split(',').map(Number);
    for (let i = 0; i < 4 && cells[i] !== END; i++) {
      const to = walk(cells[i], roll);
      if (to !== END && cells.includes(to)) continue;
      const after = cells.map((c, j) => (j === i ? to : c)).sort().join(',');
      following.set(after, Math.max(following.get(after) ?? 0, total + score(to)));
    }
  }
  states = following;
}
console.log(String(Math.max(0, ...states.values())));

// The lane through the blue 20 takes its 22 and 24 from the ring, so pieces on the arm and on the ring block each other there.
const dice = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);

const ring = Array.from({ length: 21 }, (_, i) => ({ points: 2 * i }));
const cells = (...list) => list.map((points) => ({ points }));
const tail = [...cells(25, 30, 35), ring[20]];
const lanes = [
  ring,
  [...ring.slice(0, 6), ...cells(13, 16, 19), ...tail],
  [...ring.slice(0, 13), ...tail],
  [...ring.slice(0, 16), ...cells(28, 27, 26), ...tail],
];
const horses = [0, 1, 2, 3].map(() => ({ lane: 0, index: 0 }));
const cellOf = (h) => lanes[h.lane][h.index];
let answer = 0;

function dfs(turn, sum) {
  if (turn === 10) {
    answer = Math.max(answer, sum);
    return;
  }
  for (let i = 0; i < 4 && (i === 0 || horses[i - 1].index > 0); i++) {
    const horse = horses[i];
    if (!cellOf(horse)) continue;
    const { lane, index } = horse;
    horse.index += dice[turn];
    if (lane === 0 && horse.index < 20 && horse.index % 5 === 0) horse.lane = horse.index / 5;
    const cell = cellOf(horse);
    const blocked = cell && horses.some((h) => h !== horse && cellOf(h) === cell);
    if (!blocked) dfs(turn + 1, sum + (cell ? cell.points : 0));
    horse.lane = lane;
    horse.index = index;
  }
}

dfs(0, 0);
console.log(String(answer));

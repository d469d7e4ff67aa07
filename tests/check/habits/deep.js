// rooms, by a recursion that goes a million deep.
const lines = require("node:fs").readFileSync("/dev/stdin", "utf8").trim().split("\n").slice(1);
const map = lines.map((line) => [...line]);

function fill(r, c) {
  if (map[r]?.[c] !== ".") return 0;
  map[r][c] = "#";
  return 1 | fill(r, c + 1) | fill(r, c - 1) | fill(r + 1, c) | fill(r - 1, c);
}

let rooms = 0;
for (let r = 0; r < map.length; r++) for (let c = 0; c < map[r].length; c++) rooms += fill(r, c);
console.log(rooms);

// A correct city, with Windows line ends and a trailing space.
const [width, height, ...cells] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const reached = [true];
for (let r = 0; r < height; r++)
  for (let c = 0; c < width; c++) reached[c] = cells[r * width + c] && (reached[c] || reached[c - 1]);
process.stdout.write(reached[width - 1] ? "Yes \r\n" : "No \r\n");

// The points to start from. Each y is a curve's value, plus uniform noise of at most 0.4.

const X = [
  -0.98, -0.67, -0.48, -0.19, 0.04, 0.16, 0.49, 0.67, 0.85,
  1.02, 1.39, 1.53, 1.7, 1.95, 2.3, 2.45, 2.61, 2.9,
];
// sin(2.2x) + x/3
const WAVE = [
  -1.52, -1.01, -1.31, -0.86, 0.19, 0.21, 0.95, 0.82, 1.34,
  1.31, 0.2, 0.36, -0.12, -0.52, -0.51, 0.1, 0.41, 0.99,
];
// 0.8x − 0.5
const LINE = [
  -1.64, -0.83, -1.17, -1.04, -0.38, -0.56, -0.21, -0.36,
  0.29, 0.51, 0.26, 0.8, 0.74, 0.81, 1, 1.52, 1.65, 1.74,
];
// 0 up to x = 1, and 2 beyond it
const STEP = [
  -0.36, 0.21, -0.28, -0.39, 0.09, -0.18, -0.1, -0.4, 0.11,
  2.19, 1.65, 2.08, 1.88, 1.75, 1.66, 2.06, 2.06, 1.92,
];

const table = (ys) => ys.map((y, k) => `${X[k]}\t${y}`).join("\n");
export const SAMPLES = new Map([
  ["wave", table(WAVE)],
  ["line", table(LINE)],
  ["step", table(STEP)],
  ["none", ""],
]);

/** The text of the student's own points or, if there are none, of the chosen sample. */
export const pointsText = ({ points, sample }) => points || (SAMPLES.get(sample) ?? "");

// Synthetic handwriting: ways of writing each digit, distorted at random as hands distort them.
// A form is strokes split by "|", each a list of "x,y" on a grid of 0 to 100. The pen passes smoothly
// through them, and turns sharply where a point is repeated.

/** Models and the pad's pen were chosen on these. */
export const TUNING_FORMS = [
  ["50,0 22,20 18,65 45,100 76,78 80,28 50,0", "60,2 28,15 20,70 50,98 80,60 70,12 42,8"],
  ["50,0 50,100", "58,0 42,100", "30,25 55,0 55,0 55,100"],
  ["20,22 45,0 75,20 55,60 18,98 18,98 85,98", "22,18 52,0 72,30 50,80 22,98 18,78 48,80 85,98"],
  [
    "22,12 52,0 72,22 45,48 45,48 76,68 58,97 20,90",
    "20,0 78,0 78,0 42,42 42,42 78,62 60,96 20,92",
  ],
  ["28,0 18,58 18,58 85,58|68,5 68,100", "65,0 12,66 12,66 88,66|65,0 65,100"],
  [
    "78,0 28,0 28,0 24,45 24,45 55,38 78,65 55,98 20,90",
    "32,2 26,46 26,46 60,42 75,75 45,100 20,85|32,2 82,0",
  ],
  ["68,0 35,25 20,70 45,100 76,78 60,52 24,68", "72,8 48,0 22,40 28,90 58,98 78,70 52,48 22,62"],
  [
    "15,0 85,0 85,0 40,100",
    "15,2 82,0 82,0 45,100|35,52 85,50",
    "18,20 18,2 18,2 80,2 80,2 55,100",
  ],
  [
    "72,15 48,0 26,20 50,48 74,76 50,100 25,78 50,48 72,15",
    "50,0 28,22 50,46 72,22 50,0|50,46 22,72 50,100 78,72 50,46",
  ],
  ["74,12 45,0 22,25 42,48 74,20 74,20 68,100", "75,22 50,0 22,22 45,50 76,28 74,70 52,100 24,90"],
];

/** These took no part in any choice. */
export const TEST_FORMS = [
  [
    "45,0 15,30 20,80 50,100 84,70 78,20 45,0",
    "48,4 72,12 80,55 58,98 26,85 22,35 52,0",
    "62,0 35,18 26,62 40,100 66,80 74,30 66,6",
  ],
  [
    "46,0 49,50 53,100",
    "62,0 50,45 42,100",
    "36,16 52,0 52,0 50,100",
    "34,18 52,0 52,0 52,98|30,100 74,100",
  ],
  [
    "18,28 30,4 62,2 78,28 50,68 15,100 15,100 50,95 88,100",
    "25,8 60,0 72,25 20,95 20,95 82,90",
    "24,25 48,2 74,18 62,65 32,100 14,85 36,70 62,92 86,92",
  ],
  [
    "25,5 60,0 74,20 38,46 38,46 70,52 78,80 48,100 18,92",
    "18,20 40,0 70,10 66,38 46,50 46,50 72,60 72,90 42,100 16,80",
    "26,0 68,8 62,34 36,46 36,46 68,58 66,86 24,100",
  ],
  [
    "22,2 22,52 22,52 76,52|76,0 76,100",
    "45,0 14,62 14,62 90,60|62,30 60,100",
    "62,100 66,0 66,0 15,62 15,62 86,64",
    "25,0 20,38 40,54 72,44|74,0 68,100",
  ],
  [
    "80,2 30,4 30,4 22,48 22,48 52,42 78,58 70,92 40,100 16,86",
    "76,0 36,6 26,34 58,46 74,74 52,100 22,94",
    "28,0 28,42 28,42 62,42 78,70 58,98 24,98|28,0 78,2",
  ],
  [
    "62,0 30,38 22,78 48,100 74,82 66,56 40,58 26,78",
    "76,4 42,8 20,52 32,94 66,96 80,68 56,50 22,66",
    "50,0 26,45 30,88 58,100 80,74 62,58 44,76 46,98",
  ],
  [
    "18,4 80,2 80,2 58,48 48,100",
    "12,8 48,6 86,0 86,0 32,100",
    "20,0 78,0 78,0 50,100|38,50 84,48",
    "16,14 24,0 24,0 82,4 82,4 60,50 56,100",
  ],
  [
    "68,8 42,0 24,24 56,52 72,82 46,100 24,82 46,50 76,14",
    "52,0 30,18 48,42 70,20 52,0|48,42 24,66 34,96 66,96 76,66 48,42",
    "50,48 72,22 52,0 28,20 50,48 76,74 52,100 22,78 50,48",
  ],
  [
    "76,8 42,0 20,28 40,46 74,30 76,8 76,8 76,100",
    "72,18 52,0 24,14 28,44 58,42 74,16 74,16 48,100",
    "72,34 44,50 20,28 44,0 74,16 78,60 58,96 28,98",
  ],
];

/** Uniform numbers from `low` to `high`, by Park and Miller's generator. */
function uniform(seed) {
  let state = seed;
  return (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
}

/** Points along the Catmull-Rom spline through these. */
function smooth(points, steps = 4) {
  const at = (index) => points[Math.min(Math.max(index, 0), points.length - 1)];
  return Array.from({ length: steps * (points.length - 1) + 1 }, (_, step) => {
    const [index, t] = [Math.floor(step / steps), (step % steps) / steps];
    return [0, 1].map((axis) => {
      const [a, b, c, d] = [-1, 0, 1, 2].map((offset) => at(index + offset)[axis]);
      return b + (t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))) / 2;
    });
  });
}

function write(form, between) {
  const [width, slant, turn] = [between(0.75, 1.25), between(-0.3, 0.15), between(-0.15, 0.15)];
  const placed = new Map();
  const strokes = form.split("|").map((stroke) => {
    const points = stroke.split(" ").map((text) => {
      const [x, y] = text.split(",").map((value) => value / 100 - 0.5 + between(-0.04, 0.04));
      if (!placed.has(text)) placed.set(text, [width * x + (slant - turn) * y, y + turn * x]);
      return placed.get(text);
    });
    return smooth(points);
  });
  // Anywhere on the pad, at 40 to 85% of its side.
  const reach = (axis) => Math.max(...strokes.flat().map((point) => Math.abs(point[axis])));
  const scale = between(0.4, 0.85) / (2 * Math.max(reach(0), reach(1)));
  const middle = [0, 1].map((axis) => 0.5 + between(-1, 1) * (0.45 - scale * reach(axis)));
  return strokes.map((stroke) =>
    stroke.map((point) => point.map((value, axis) => middle[axis] + scale * value)),
  );
}

/** So many `{ digit, strokes }` in the unit square, taking the digits and their forms in turn. */
export function drawings(forms, count, seed = 20_270_104) {
  const between = uniform(seed);
  return Array.from({ length: count }, (_, index) => {
    const ways = forms[index % 10];
    return {
      digit: index % 10,
      strokes: write(ways[Math.floor(index / 10) % ways.length], between),
    };
  });
}

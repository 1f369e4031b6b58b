// What the page's numbers are checked against: the definitions, in plain loops.
import { zipSync } from "fflate";
import sharp from "sharp";

/** A grey picture with no symmetry. */
export const pattern = (side, phase = 0) =>
  Array.from({ length: side * side }, (_, pixel) => {
    const [y, x] = [Math.floor(pixel / side) / side, (pixel % side) / side];
    return Math.round(128 + 70 * Math.sin(5 * x + 2 * y + phase) + 55 * Math.cos(7 * y * x + y));
  });

export function greyImage(pixels) {
  const side = Math.sqrt(pixels.length);
  return sharp(Uint8Array.from(pixels), { raw: { width: side, height: side, channels: 1 } });
}

export const upload = (name, buffer) => ({ name, mimeType: "application/octet-stream", buffer });

/** A zip with `each` pictures in a folder for each class, and any `others`. */
export async function zipOf(name, classes, each, others = {}) {
  const files = { ...others };
  for (const [place, folder] of classes.entries()) {
    for (let index = 0; index < each; index += 1) {
      const pixels = pattern(8, place + index / (each + 1));
      files[`${folder}/${index}.png`] = await greyImage(pixels).png().toBuffer();
    }
  }
  return upload(name, Buffer.from(zipSync(files)));
}

/** Row and column bits in turn, from the top. */
export function address(row, column, side) {
  let bits = 0;
  for (let bit = side / 2; bit >= 1; bit /= 2)
    bits = 4 * bits + (row & bit ? 2 : 0) + (column & bit ? 1 : 0);
  return bits;
}

export function frqi(pixels) {
  const side = Math.sqrt(pixels.length);
  const state = new Array(2 * pixels.length);
  pixels.forEach((value, pixel) => {
    const index = address(Math.floor(pixel / side), pixel % side, side);
    state[index] = Math.cos((Math.PI / 2) * (value / 255)) / side;
    state[pixels.length + index] = Math.sin((Math.PI / 2) * (value / 255)) / side;
  });
  return state;
}

/** The state that OpenQASM of only ry and cx prepares, with q[0] as the top bit. */
export function runQasm(source) {
  const qubits = +/qreg q\[(\d+)\]/.exec(source)[1];
  const mask = (wire) => 1 << (qubits - 1 - wire);
  let state = Array.from({ length: 2 ** qubits }, (_, index) => (index === 0 ? 1 : 0));
  const gates = source.matchAll(/^(?:ry\((.+)\) q\[(\d+)\]|cx q\[(\d+)\], ?q\[(\d+)\]);/gm);
  for (const [, angle, wire, control, target] of gates) {
    const [cos, sin] = [Math.cos(angle / 2), Math.sin(angle / 2)];
    state = state.map((amplitude, index, old) => {
      if (angle === undefined) return index & mask(control) ? old[index ^ mask(target)] : amplitude;
      return cos * amplitude + (index & mask(wire) ? sin : -sin) * old[index ^ mask(wire)];
    });
  }
  return state;
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const fidelity = (a, b) => sum(a.map((value, index) => value * b[index])) ** 2;

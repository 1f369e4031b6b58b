// Slicing happens here, so that only the chosen items cross into WebAssembly or a worker.
import { expectKind, refuse } from "./kinds.js";
import type { CircuitSet, DataSet } from "./values.js";

/** Indices, or those from `start` up to but not including `end`. */
export type Selection = ArrayLike<number> | { start: number; end: number };

type Rows = Uint8Array | Uint32Array | Float64Array;

export function checkDataSet(data: DataSet, name = "data"): void {
  expectKind(name, "a data set", data);
}

/** One item as a set. */
export function itemAt<Data extends DataSet>(data: Data, index: number): Data {
  checkDataSet(data);
  if (!Number.isInteger(index) || index < 0 || index >= data.count) {
    refuse("index", `a whole number below ${data.count}`, index);
  }
  return subset(data, [index]);
}

function indicesOf(items: Selection, count: number): number[] {
  const within = (index: number, most: number) =>
    Number.isInteger(index) && index >= 0 && index <= most;
  if (typeof items === "object" && items !== null) {
    if ("length" in items) {
      const indices = Array.from(items);
      if (indices.every((index) => within(index, count - 1))) {
        return indices;
      }
    } else if (within(items.end, count) && within(items.start, items.end)) {
      return Array.from({ length: items.end - items.start }, (_, i) => items.start + i);
    }
  }
  return refuse("items", `indices below ${count}, or a {start, end} range of them`, items);
}

function pickRows<T extends Rows>(values: T, count: number, indices: number[]): T {
  const width = count === 0 ? 0 : values.length / count;
  const picked = new (values.constructor as new (length: number) => T)(indices.length * width);
  indices.forEach((index, row) => {
    picked.set(values.subarray(index * width, (index + 1) * width), row * width);
  });
  return picked;
}

function pickCircuits(data: CircuitSet, indices: number[]) {
  const patches = data.encoding?.patches ?? 1;
  const circuits = indices.flatMap((item) =>
    Array.from({ length: patches }, (_, patch) => item * patches + patch),
  );
  const anglesOf = (circuit: number) =>
    data.angles.subarray(data.firstAngle[circuit], data.firstAngle[circuit + 1]);

  let total = 0;
  const firstAngle = Uint32Array.from([0, ...circuits.map((i) => (total += anglesOf(i).length))]);
  const angles = new Float64Array(total);
  circuits.forEach((circuit, row) => angles.set(anglesOf(circuit), firstAngle[row]));

  const oldLayoutOf = pickRows(data.layoutOf, data.count, indices);
  const renumbered = new Map([...new Set(oldLayoutOf)].map((old, index) => [old, index]));
  return {
    layouts: [...renumbered.keys()].map((old) => data.layouts[old]!),
    layoutOf: oldLayoutOf.map((old) => renumbered.get(old)!),
    firstAngle,
    angles,
    fidelities: pickRows(data.fidelities, data.count, indices),
    psnrs: pickRows(data.psnrs, data.count, indices),
  };
}

function pickItems(data: DataSet, indices: number[]) {
  switch (data.kind) {
    case "pictures":
      return { pixels: pickRows(data.pixels, data.count, indices) };
    case "vectors":
      return { amplitudes: pickRows(data.amplitudes, data.count, indices) };
    case "circuits":
      return pickCircuits(data, indices);
  }
}

/** A copy of some items of a set, in the order given. Its cost does not depend on the set's size. */
export function subset<Data extends DataSet>(data: Data, items: Selection): Data {
  checkDataSet(data);
  const indices = indicesOf(items, data.count);
  return {
    ...data,
    ...("shard" in data && { shard: undefined }),
    ...("curve" in data && { curve: undefined }),
    ...pickItems(data, indices),
    count: indices.length,
    classOf: pickRows(data.classOf, data.count, indices),
    ...(data.norms && { norms: pickRows(data.norms, data.count, indices) }),
    names: data.names.length > 0 ? indices.map((index) => data.names[index]) : [],
  };
}

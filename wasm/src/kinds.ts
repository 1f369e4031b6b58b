// What a value is, in the words of messages about arguments. The glue asks here too.

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/** The member by which each of the package's values is known. The first that fits counts. */
const MARKS = Object.entries({
  members: "a model",
  names: "a data set",
  gates: "a circuit",
  amplitudes: "a state",
  pixels: "a picture",
  data: "a picture",
  circuit: "a result with a .circuit",
  validationItems: "a result with a .model",
  picture: "a result with a .picture",
  predictions: "predictions",
});

export function kindOf(value: unknown): string {
  if (!isObject(value)) {
    const plain = value == null || typeof value === "number" || typeof value === "boolean";
    return plain ? String(value) : `a ${typeof value}`;
  }
  const mark = MARKS.find(([member]) => isObject(value[member]));
  if (mark) {
    return mark[1];
  }
  // Unlike instanceof, the tag holds across frames.
  const tag = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (tag === "Object") {
    return "side" in value && "channels" in value ? "an encoding" : "an object";
  }
  return tag === "Array" ? "an array" : `${/^[AEIO]/.test(tag) ? "an" : "a"} ${tag}`;
}

export function refuse(name: string, expected: string, value: unknown): never {
  throw new Error(`${name} must be ${expected}, not ${kindOf(value)}`);
}

export function textOf(name: string, value: unknown): string {
  return typeof value === "string" ? value : refuse(name, "a string", value);
}

/** `kind` is as `kindOf` words it. */
export function expectKind(name: string, kind: string, value: unknown): void {
  if (kindOf(value) !== kind) {
    refuse(name, kind, value);
  }
}

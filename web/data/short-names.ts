/** Class names for narrow places, which cut them after a few letters. */

const VISIBLE = 6;

function sharedLength(a: string, b = ""): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}

/** Names that start alike start where they differ instead, or failing that with their place. */
export function shortNames(names: readonly string[]): string[] {
  const sorted = names.toSorted();
  const shortened = new Map(
    sorted.map((name, at) => {
      const shared = Math.max(
        ...[at - 1, at + 1].map((other) => sharedLength(name, sorted[other])),
      );
      if (shared < VISIBLE) return [name, name];
      const word = name.slice(0, shared).search(/[^\s_,.-]*$/);
      return [name, `…${name.slice(Math.max(word, shared - 3))}`];
    }),
  );
  const distinct = new Set([...shortened.values()].map((name) => name.slice(0, VISIBLE)));
  return names.map((name, place) =>
    distinct.size === names.length ? shortened.get(name)! : `${place + 1} ${shortened.get(name)}`,
  );
}

/** Settings to and from the part of the address after `#`. Defaults are left out. */

export interface Field<T> {
  initial: T;
  /** Undefined for text that is not a value of this field. */
  parse: (text: string) => T | undefined;
}

export type Schema = Record<string, Field<unknown>>;
export type Values<S extends Schema> = { [K in keyof S]: S[K]["initial"] };

export function oneOf<const T>(choices: readonly T[], initial: NoInfer<T>): Field<T> {
  return { initial, parse: (text) => choices.find((choice) => String(choice) === text) };
}

export function whole(min: number, max: number, initial: number) {
  const accepts = (text: string) => /^\d+$/.test(text) && +text >= min && +text <= max;
  const parse = (text: string) => (accepts(text) ? +text : undefined);
  return { initial, parse, range: { min, max } };
}

/** A number from 0 to 1. */
export function share(initial: number) {
  const parse = (text: string) => (+text >= 0 && +text <= 1 ? +text : undefined);
  return { initial, parse, range: { min: 0, max: 1 } };
}

/** Text that matches a pattern, and is empty at first. */
export function words(pattern: RegExp): Field<string> {
  return { initial: "", parse: (text) => (pattern.test(text) ? text : undefined) };
}

export const isId = (text: string) => /^[0-9a-f]{16}$/.test(text);

/** The id of stored work, or one of these choices. The first of them is the default. */
export function storedId(...choices: string[]): Field<string> {
  const parse = (text: string) => (isId(text) || choices.includes(text) ? text : undefined);
  return { initial: choices[0] ?? "", parse };
}

/** `rejected` lists the entries that were unknown or out of range; those keep their defaults. */
export function parseHash<S extends Schema>(schema: S, hash: string) {
  const fields = new Map(Object.entries(schema));
  const values = Object.fromEntries([...fields].map(([key, field]) => [key, field.initial]));
  const rejected: string[] = [];
  for (const [key, text] of new URLSearchParams(hash.slice(1))) {
    const value = fields.get(key)?.parse(text);
    if (value === undefined) rejected.push(`${key}=${text}`.slice(0, 40));
    else values[key] = value;
  }
  return { values: values as Values<S>, rejected };
}

export function formatHash<S extends Schema>(schema: S, values: Values<S>): string {
  const changed = Object.entries(values)
    .filter(([key, value]) => value !== schema[key]?.initial)
    .map(([key, value]) => [key, String(value)]);
  return new URLSearchParams(changed).toString();
}

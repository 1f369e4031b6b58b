/** Numbers and users' text, written for people and shells. */

export const count = (value: number): string => value.toLocaleString("en-US");

export const percent = (fraction: number, digits = 1): string =>
  Number.isFinite(fraction) ? `${(100 * fraction).toFixed(digits)}%` : "–";

export const decibels = (psnr: number): string =>
  Number.isNaN(psnr) ? "–" : `${psnr === Infinity ? "∞" : psnr.toFixed(1)} dB`;

export const plural = (value: number, noun: string): string =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const duration = (ms: number): string =>
  ms < 1000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(1)} s`;

const shellWord = (word: string): string =>
  /^[\w./,=-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** A file name that the command line cannot take for an option. */
const asPath = (name: string): string => (name.startsWith("-") ? `./${name}` : name);

/** Names as one value of an option. */
export const asList = (names: readonly string[]): string =>
  names.map((name) => (/^"|,/.test(name) ? `"${name.replace(/["\\]/g, "\\$&")}"` : name)).join();

export type Flags = Record<string, string | number | boolean | undefined>;

/** A `qixel` command for a POSIX shell. Flags that are undefined or false are left out. */
export function command(verb: string, inputs: readonly string[], flags: Flags): string {
  const options = Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === false) return [];
    const flag = name.length === 1 ? `-${name}` : `--${name}`;
    if (value === true) return [flag];
    return String(value).startsWith("-") ? [`${flag}=${value}`] : [flag, String(value)];
  });
  return ["qixel", verb, ...inputs.map(asPath), ...options].map(shellWord).join(" ");
}

/** The core refuses files that have two readings, naming the options that would settle it. */
import type { ReadOptions } from "qixel/bare";

/** As the command line spells them, such as `{ "label-column": "last" }`. */
export type Answers = Record<string, string | true>;

export interface Question {
  text: string;
  /** A value in capitals stands for one that the user has to type. */
  choices: [option: string, value: string | true][];
}

/** Undefined for a failure that no option would mend. */
export function questionIn(error: unknown): Question | undefined {
  const text = error instanceof Error ? error.message : "";
  const named = text.matchAll(/(?:give| or|:) --(?:(colour|grey)\b|([a-z-]+) ([^\s;]*[^\s;,.)]))/g);
  const choices = Array.from(named, ([, flag, option, value]): Question["choices"][number] =>
    flag ? [flag, true] : [option!, value!],
  );
  return choices.length > 0 ? { text, choices } : undefined;
}

function readOption(option: string, value: string | true): [string, unknown] {
  if (value === true) return ["colour", option === "colour"];
  if (option === "label-column") return ["labelColumn", value];
  if (option === "axes" || option === "features") return [option, value.split(",")];
  return [option, Number.isNaN(+value) ? value : +value];
}

export const readOptions = (answers: Answers): ReadOptions =>
  Object.fromEntries(Object.entries(answers).map((answer) => readOption(...answer)));

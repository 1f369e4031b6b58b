/** The core names the options that would settle or change how it reads files. */
import type { ReadOptions } from "qixel/bare";

/** As the command line spells it, such as `["label-column", "last"]`. A flag has an empty value. */
export type Choice = [option: string, value: string];

/** A value in capitals stands for one that the user has to type. */
export const isTyped = ([, value]: Choice) => /^[A-Z]+$/.test(value);

const OPTION = /(?:give| or|:) --(?:(colour|grey|skip-damaged)\b|([a-z-]+) ([^\s;]*[^\s;,.)]))/g;
const DEPTH = /(?:also has|and) depth (\d+)/g;

/** Those that a failure or a note names. */
export const choicesIn = (text: string): Choice[] => [
  ...Array.from(text.matchAll(OPTION), ([, flag, option, value = ""]): Choice => [
    flag ?? option!,
    value,
  ]),
  ...Array.from(text.matchAll(DEPTH), ([, depth]): Choice => ["circuit-depth", depth!]),
];

/** The choices made so far are one text, so that they can be a setting. */
export const choicesOf = (answers: string): Choice[] => [...new URLSearchParams(answers)];

export const isChosen = (answers: string, [option, value]: Choice) =>
  new URLSearchParams(answers).get(option) === value;

/** Choosing the same again takes it back. */
export function withChoice(answers: string, choice: Choice): string {
  const all = new URLSearchParams(answers);
  if (isChosen(answers, choice)) all.delete(choice[0]);
  else all.set(...choice);
  return all.toString();
}

function readOption([option, value]: Choice): [string, unknown] {
  if (option === "colour" || option === "grey") return ["colour", option === "colour"];
  if (option === "skip-damaged") return ["skipDamaged", true];
  if (option === "label-column") return ["labelColumn", value];
  if (option === "axes" || option === "features") return [option, value.split(",")];
  return [option.replace("circuit-", ""), Number.isNaN(+value) ? value : +value];
}

export const readOptions = (answers: string): ReadOptions =>
  Object.fromEntries(choicesOf(answers).map(readOption));

/** The user's data sets. Files are read first, and change nothing unless that succeeds. */
import { signal } from "@preact/signals";
import type { DataSet, NamedFile, ReadOptions, ReadResult } from "qixel/bare";
import { activity } from "../app/failures.ts";
import { change, type Settings } from "../app/settings.ts";
import { count, plural } from "../app/text.ts";
import { onSpareWorker } from "../engine/pool.ts";
import { digest } from "../stored/digest.ts";
import { shelf } from "../stored/shelf.ts";
import { type Choice, choicesIn, isTyped, readOptions, withChoice } from "./question.ts";

/** All the files as one, which a browser stores far quicker than thousands. */
interface Packed {
  bytes: Blob;
  files: [name: string, size: number][];
}

export interface SetFacts {
  /** What the user chose: the files themselves, or the folders that hold them. */
  paths: string[];
  /** Other ways to read them. */
  choices: Choice[];
}

export const ownSets = shelf<Packed, SetFacts>("data set");

/** The settings that do not carry over from one set to the next. */
export const AS_GIVEN = { answers: "", dataSize: 0, dataEncoding: "auto", classes: "" } as const;

export function nounOf(set: DataSet): string {
  if (set.encoding) return "picture";
  return set.length ? "row" : "state";
}

function unpacked({ bytes, files }: Packed): NamedFile[] {
  let end = 0;
  return files.map(([name, size]) => ({ name, bytes: bytes.slice(end, (end += size)) }));
}

/** Saves reading again the files that have just been chosen. */
let justRead: { key: string; set: ReadResult } | undefined;

function read(files: NamedFile[], options: ReadOptions): Promise<ReadResult> {
  const onProgress = ({ done, total }: { done: number; total: number }) => {
    if (total > 1) activity.value = `Reading file ${count(done)} of ${count(total)}…`;
  };
  return onSpareWorker((worker) => worker.read(files, { ...options, onProgress })).finally(
    () => (activity.value = undefined),
  );
}

/** Undefined if the files are not stored. */
export async function readStored(id: string, options: ReadOptions, signal: AbortSignal) {
  const known = justRead?.key === JSON.stringify([id, options]) ? justRead.set : undefined;
  justRead = undefined;
  if (known) return known;
  const [packed] = await ownSets.load(id);
  return packed && read(unpacked(packed), { ...options, signal });
}

export interface Question {
  text: string;
  choices: Choice[];
  answer: (choice: Choice) => Promise<void>;
}

/** About files that have not been opened yet. */
export const question = signal<Question | undefined>(undefined);

type BlobFile = NamedFile & { bytes: Blob };

/** A copy outlasts the files on disk, even where the browser stores nothing or only refers to them. */
const MAX_COPIED = 2 ** 28;

async function store(files: BlobFile[], answers: string, set: ReadResult, signal: AbortSignal) {
  const onDisk = new Blob(files.map(({ bytes }) => bytes));
  const packed: Packed = {
    bytes: onDisk.size > MAX_COPIED ? onDisk : await new Response(onDisk.stream()).blob(),
    files: files.map(({ name, bytes }) => [name, bytes.size]),
  };
  // Among several files names give the classes, but one file is the same under any name.
  const id = await digest(files.length > 1 ? JSON.stringify(packed.files) : "", packed.bytes);
  signal.throwIfAborted();
  const before = ownSets.find(id)?.view;
  const view: Partial<Settings> =
    before?.answers === answers ? before : { ...AS_GIVEN, data: id, answers };
  const paths = [...new Set(files.map(({ name }) => name.split("/")[0]!))];
  const choices = set.notes.flatMap(choicesIn).filter((choice) => !isTyped(choice));
  const name = paths[0]! + (paths.length > 1 ? ` and ${count(paths.length - 1)} more` : "");
  const detail = plural(set.count, set.kind === "circuits" ? "circuit" : nounOf(set));
  ownSets.add({ id, name, detail, view, figure: "gallery", facts: { paths, choices } }, packed);
  justRead = { key: JSON.stringify([id, readOptions(answers)]), set };
  change(view);
}

const natural = new Intl.Collator("en", { numeric: true });
let opening = new AbortController();

/** Ends with the set open, with a `question`, or with a failure. */
export async function openFiles(given: BlobFile[], answers = ""): Promise<void> {
  const files = given.toSorted((a, b) => natural.compare(a.name, b.name));
  opening.abort();
  const { signal } = (opening = new AbortController());
  question.value = undefined;
  activity.value = "Reading…";
  try {
    const set = await read(files, { ...readOptions(answers), signal });
    activity.value = "Storing…";
    await store(files, answers, set, signal).finally(() => (activity.value = undefined));
  } catch (error) {
    const text = error instanceof Error ? error.message : "";
    const choices = choicesIn(text);
    if (choices.length === 0) throw error;
    const answer = (choice: Choice) => openFiles(files, withChoice(answers, choice));
    question.value = { text, choices, answer };
  }
}

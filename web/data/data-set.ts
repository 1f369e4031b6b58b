/** The data set that the second half of the page is about. */
import { batch, computed, signal } from "@preact/signals";
import type { CircuitSet, DataSet, EncodingKind, ReadResult, SetProgress } from "qixel/bare";
import fashionCircuits from "../../assets/fashion-circuits.npz";
import fashion from "../../assets/fashion.npz";
import mnistCircuits from "../../assets/mnist-circuits.npz";
import mnist from "../../assets/mnist.npz";
import { report } from "../app/failures.ts";
import { bundledFile, type PathFile } from "../app/files.ts";
import { follow } from "../app/follow.ts";
import { change, settings } from "../app/settings.ts";
import { eraseJournals, slot } from "../app/storage.ts";
import type { Flags } from "../app/text.ts";
import { onSpareWorker, pool } from "../engine/pool.ts";
import { type Answers, type Question, questionIn, readOptions } from "./question.ts";

/** A set, and how to name it: in storage, and on a command line. */
export interface Named<Set extends DataSet = DataSet> {
  set: Set;
  key: string;
  paths: string[];
  /** The options that it was read with. */
  flags?: Flags;
}

/** Pictures or vectors, circuits, or both for the same items; or neither, and a question. */
export interface Opened {
  exact?: Named;
  circuits?: Named<CircuitSet>;
  /** The first says what the files were taken for. */
  notes: string[];
  question?: Question;
}

const bundled = { mnist: [mnist, mnistCircuits], fashion: [fashion, fashionCircuits] } as const;

async function openBundled(name: keyof typeof bundled, encoding?: EncodingKind): Promise<Opened> {
  const read = async (url: string, file: string, flags: { encoding?: EncodingKind } = {}) => {
    const [workers, bytes] = await Promise.all([pool(), bundledFile(url, file)]);
    // The size tells one release's file from another's.
    const key = [file, bytes.size, ...Object.values(flags)].join(" ");
    return { set: await workers.read(bytes, flags), key, paths: [`assets/${file}`], flags };
  };
  // The page's own circuits prepare FRQI states.
  const frqi = encoding !== "amplitude";
  const [exact, circuits] = await Promise.all([
    read(bundled[name][0], `${name}.npz`, frqi ? {} : { encoding }),
    frqi ? read(bundled[name][1], `${name}-circuits.npz`) : undefined,
  ]);
  return { exact, circuits: circuits as Named<CircuitSet> | undefined, notes: notesOf(exact.set) };
}

interface OwnFiles {
  id: string;
  files: PathFile[];
  answers?: Answers;
}

const OWN = "own ";
export const ownFiles = signal<OwnFiles | undefined>(undefined);
export const filesRead = signal<SetProgress | undefined>(undefined);
const storedFiles = slot<OwnFiles>("files");
/** The files that have just been chosen. They replace the stored ones only if they can be read. */
let unsaved: OwnFiles | undefined;

export function openFiles(files: PathFile[], answers?: Answers): void {
  unsaved = { id: crypto.getRandomValues(new Uint32Array(2)).join(), files, answers };
  batch(() => {
    ownFiles.value = unsaved;
    change({ data: "own", classes: "", dataSize: 0, dataEncoding: "auto" });
  });
}

/** Reads the same files again, with one more option. */
export function answer(option: string, value: Answers[string]): void {
  const { files, answers } = ownFiles.value!;
  openFiles(files, { ...answers, [option]: value });
}

/** What the user chose: the files themselves, or the folders that hold them. */
export const chosenPaths = ({ files }: OwnFiles) => [
  ...new Set(files.map(({ name }) => name.split("/")[0]!)),
];

const notesOf = ({ summary, notes }: ReadResult) => [`Read ${summary}`, ...notes];

async function openOwn(
  own: OwnFiles,
  chosen: { size?: number; encoding?: EncodingKind },
  signal: AbortSignal,
): Promise<Opened> {
  const onProgress = (progress: SetProgress) => (filesRead.value = progress);
  const options = { ...readOptions(own.answers ?? {}), ...chosen, signal, onProgress };
  const set = await onSpareWorker((worker) => worker.read(own.files, options)).finally(
    () => (filesRead.value = undefined),
  );
  if (own === unsaved) {
    unsaved = undefined;
    void eraseJournals(OWN);
    void storedFiles.save(own);
  }
  const key = [`${OWN}${own.id}`, ...Object.values(chosen)].join(" ");
  const names = { key, paths: chosenPaths(own), flags: { ...own.answers, ...chosen } };
  const notes = notesOf(set);
  return set.kind === "circuits"
    ? { circuits: { set, ...names }, notes }
    : { exact: { set, ...names }, notes };
}

async function restoreFiles(): Promise<void> {
  const stored = await storedFiles.load();
  ownFiles.value ??= stored;
  if (ownFiles.value || settings.data.value !== "own") return;
  report("This link is to files that stayed on another device, so here is MNIST.");
  change({ data: "mnist", classes: "" });
}

void restoreFiles();
addEventListener("hashchange", () => void restoreFiles());

const choice = computed(() => {
  const from = settings.data.value === "own" ? ownFiles.value : settings.data.value;
  const [size, encoding] = [settings.dataSize.value, settings.dataEncoding.value];
  return from && { from, ...(size > 0 && { size }), ...(encoding !== "auto" && { encoding }) };
});

/** "opening" while files are being read; undefined if they could not be. */
const state = follow<NonNullable<typeof choice.value>, Opened | "opening">(
  () => choice.value,
  ({ from, ...chosen }, { signal, show }) => {
    show("opening");
    if (typeof from === "string") return openBundled(from, chosen.encoding);
    return openOwn(from, chosen, signal).catch((error: unknown) => {
      const question = questionIn(error);
      if (!question) throw error;
      return { notes: [], question };
    });
  },
);

export const opening = computed(() => !choice.value || state.value === "opening");
export const opened = computed(() => (state.value === "opening" ? undefined : state.value));
/** For what both halves of `opened` share: the count, the encoding and the labels. */
export const items = computed(() => (opened.value?.exact ?? opened.value?.circuits)?.set);

/** What one item of the set is called. */
export const itemNoun = computed(() => {
  if (!items.value || items.value.encoding) return "picture";
  return items.value.length ? "row" : "state";
});

const FASHION = "top trouser pullover dress coat sandal shirt sneaker bag boot".split(" ");

/** A class as people know it. Fashion-MNIST's files only number theirs. */
export const className = (name: string): string =>
  (settings.data.value === "fashion" ? FASHION[+name] : undefined) ?? name;

/** The data set that the second half of the page is about. */
import { computed } from "@preact/signals";
import type { CircuitSet, DataSet, EncodingKind, ReadResult } from "qixel/bare";
import fashionCircuits from "../../assets/fashion-circuits.npz";
import fashion from "../../assets/fashion.npz";
import mnistCircuits from "../../assets/mnist-circuits.npz";
import mnist from "../../assets/mnist.npz";
import { bundledFile } from "../app/fetching.ts";
import type { SavedFile } from "../app/files.ts";
import { follow } from "../app/follow.ts";
import { isId } from "../app/hash.ts";
import { change, type Settings, settings } from "../app/settings.ts";
import type { Flags } from "../app/text.ts";
import { onSpareWorker, pool } from "../engine/pool.ts";
import { reportMissing } from "../stored/kept.ts";
import { listed, whenRemoved } from "../stored/shelf.ts";
import { AS_GIVEN, nounOf, ownSets, readStored } from "./own-files.ts";
import { choicesOf, readOptions } from "./question.ts";

/** A set, and how to name it: in storage, to people and on a command line. */
export interface Named<Set extends DataSet = DataSet> {
  set: Set;
  key: string;
  name: string;
  paths: string[];
  /** The options that it was read with. */
  flags?: Flags;
  /** The set as a file, where the user has none. */
  file?: SavedFile;
}

/** Names a set that is in no file of the user's. */
export const asFile = <Set extends DataSet>(set: Set, key: string, name: string, path: string) => ({
  set,
  key,
  name,
  paths: [path],
  file: { name: path, bytes: () => onSpareWorker((worker) => worker.toNpz(set)) },
});

/** Pictures or vectors, circuits, or both for the same items. */
export interface Opened {
  exact?: Named;
  circuits?: Named<CircuitSet>;
  /** The first says what the files were taken for. */
  notes: string[];
  /** The settings that open it. */
  view: View;
}

type View = Pick<Settings, "data" | "answers" | "dataSize" | "dataEncoding">;
type Contents = Omit<Opened, "view">;

const notesOf = ({ summary, notes }: ReadResult) => [`Read ${summary}`, ...notes];

export const BUNDLED = {
  mnist: { name: "MNIST digits", urls: [mnist, mnistCircuits], classes: undefined },
  fashion: {
    name: "Fashion-MNIST",
    urls: [fashion, fashionCircuits],
    // Its files only number the classes. Models and circuits made here carry these names.
    classes: "top trouser pullover dress coat sandal shirt sneaker bag boot".split(" "),
  },
} as const;

async function openBundled(id: keyof typeof BUNDLED, encoding?: EncodingKind): Promise<Contents> {
  const { name, urls, classes } = BUNDLED[id];
  const read = async (url: string, stem: string, options = {}) => {
    const [workers, bytes] = await Promise.all([pool(), bundledFile(url, `${stem}.npz`)]);
    const set = await workers.read(bytes, options);
    return asFile({ ...set, classes: classes ?? set.classes }, stem, name, `${stem}.npz`);
  };
  // The page's own circuits prepare FRQI states.
  const [exact, circuits] = await Promise.all(
    encoding === "amplitude"
      ? [read(urls[0], `${id}-amplitudes`, { encoding })]
      : [read(urls[0], id), read(urls[1], `${id}-circuits`)],
  );
  return { exact, circuits: circuits as Named<CircuitSet> | undefined, notes: notesOf(exact.set) };
}

const closeSet = () => change({ ...AS_GIVEN, data: "mnist" });

whenRemoved((isGone) => isGone(settings.data.peek()) && closeSet());

async function open(view: View, signal: AbortSignal): Promise<Contents | undefined> {
  const { data: id, answers, dataSize: size, dataEncoding: encoding } = view;
  const chosen = { ...(size > 0 && { size }), ...(encoding !== "auto" && { encoding }) };
  await listed;
  if (!isId(id)) return openBundled(id as keyof typeof BUNDLED, chosen.encoding);

  const set = await readStored(id, { ...readOptions(answers), ...chosen }, signal);
  signal.throwIfAborted();
  const work = ownSets.find(id);
  if (!set || !work) {
    reportMissing("data set");
    closeSet();
    return undefined;
  }
  // It opens this way from now on.
  ownSets.update({ ...work, view: { ...AS_GIVEN, ...view } });
  const flags = choicesOf(answers).map(([option, value]) => [option, value || true] as const);
  const names = {
    key: `${id} ${JSON.stringify([answers, set.encoding])}`,
    name: work.name,
    paths: work.facts!.paths,
    flags: { ...Object.fromEntries(flags), ...chosen },
  };
  const notes = notesOf(set);
  return set.kind === "circuits"
    ? { circuits: { set, ...names }, notes }
    : { exact: { set, ...names }, notes };
}

/** "opening" while files are being read; undefined if they could not be. */
const state = follow<View, Opened | "opening" | undefined>(
  () => ({
    data: settings.data.value,
    answers: settings.answers.value,
    dataSize: settings.dataSize.value,
    dataEncoding: settings.dataEncoding.value,
  }),
  async (view, { signal, show }) => {
    show("opening");
    const result = await open(view, signal);
    signal.throwIfAborted();
    return result && { ...result, view };
  },
);

export const opening = computed(() => state.value === "opening");
export const opened = computed(() => (state.value === "opening" ? undefined : state.value));
/** For what both halves of `opened` share: the count, the encoding and the labels. */
export const items = computed(() => (opened.value?.exact ?? opened.value?.circuits)?.set);

/** What one item of the set is called. */
export const itemNoun = computed(() => (items.value ? nounOf(items.value) : "picture"));

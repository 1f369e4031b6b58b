/**
 * The user's work: stored under an id that follows from its content, listed, and deleted only when
 * asked. What the browser refuses to store stays in memory, so the page works on without it.
 */
import { batch, computed, effect, signal } from "@preact/signals";
import { promisifyRequest } from "idb-keyval";
import { dismiss, report } from "../app/failures.ts";
import type { Settings } from "../app/settings.ts";
import { hasBlob, restored, storable } from "./blobs.ts";
import { transact } from "./database.ts";

/** What the list knows of a piece of work. Its value is loaded apart. */
export interface Work<Facts = unknown> {
  /** Work that is made from other work has that one's id and a space at the start of its own. */
  id: string;
  /** As the list calls it, such as "photo". */
  kind: string;
  name: string;
  detail?: string;
  /** The settings that open it, and the id of the element that then shows it. */
  view: Partial<Settings>;
  figure: string;
  /** A tab that is behind does not overwrite one that is ahead. */
  progress?: number;
  facts?: Facts;
  time: number;
}

interface Write {
  work: Work;
  value: unknown;
  /** Names one of several values. A write without it replaces them all. */
  part?: string;
  /** Only such a write can make the entry, so that a late one cannot bring back deleted work. */
  adds: boolean;
  refused?: boolean;
}

const REFUSED = "This browser is not letting the page store your work, so a reload will lose it.";

const written = signal<Work[]>([]);
const unwritten = signal<Write[]>([]);
const otherTabs = new BroadcastChannel("qixel");
const listeners: ((isGone: (id: string) => boolean) => void)[] = [];

/** The newest first. */
export const stored = computed(() => {
  const all = [...written.value, ...unwritten.value.map(({ work }) => work)];
  return [...new Map(all.map((work) => [work.id, work])).values()].sort((a, b) => b.time - a.time);
});

/** Whether `id` is `origin`, or was made from it. */
export const stemsFrom = (origin: string, id: string) => `${id} `.startsWith(`${origin} `);

const valuesOf = (id: string) => IDBKeyRange.bound(["value", id], ["value", id, []]);

function read<T>(range: () => IDBKeyRange): Promise<T[]> {
  return transact("readonly", (table) =>
    promisifyRequest(table.getAll(range()) as IDBRequest<T[]>),
  ).catch(() => []);
}

const readList = () => read<Work>(() => IDBKeyRange.bound(["work"], ["work", []]));

/** Gives the entry as it then stands, unless the work has been deleted. */
async function put(table: IDBObjectStore, { work, value, part, adds }: Write) {
  const old = await promisifyRequest(table.get(["work", work.id]) as IDBRequest<Work | undefined>);
  if (!old && !adds) return undefined;
  const entry = old && (work.progress ?? 0) < (old.progress ?? 0) ? old : work;
  if (value !== undefined && (entry === work || part !== undefined)) {
    if (part === undefined) table.delete(valuesOf(work.id));
    table.put(value, ["value", work.id, part ?? ""]);
  }
  table.put(entry, ["work", work.id]);
  return entry;
}

async function commit(write: Write): Promise<void> {
  try {
    const value = hasBlob(write.value) ? await storable(write.value) : write.value;
    // It may have been replaced or deleted meanwhile.
    if (!unwritten.peek().includes(write)) return;
    const entry = await transact("readwrite", (table) => put(table, { ...write, value }));
    otherTabs.postMessage(null);
    batch(() => {
      written.value = written
        .peek()
        .filter(({ id }) => id !== write.work.id)
        .concat(entry ?? []);
      unwritten.value = unwritten.peek().filter((other) => other !== write);
    });
  } catch {
    write.refused = true;
    unwritten.value = [...unwritten.peek()];
  }
}

function save(entry: Omit<Work, "time">, adds: boolean, value: unknown, part?: string) {
  if (!adds && !stored.peek().some(({ id }) => id === entry.id)) return;
  const earlier = unwritten.peek().filter(({ work }) => work.id === entry.id);
  const replaced = value !== undefined && part === undefined ? earlier : [];
  adds ||= earlier.some((write) => write.adds);
  const write = { work: { ...entry, time: Date.now() }, value, part, adds };
  unwritten.value = [...unwritten.peek().filter((other) => !replaced.includes(other)), write];
  void commit(write);
}

/** The work of one kind, whose values are of type `T`. */
export function shelf<T, Facts = undefined>(kind: string) {
  type Entry = Omit<Work<Facts>, "kind" | "time">;
  const list = computed(() => stored.value.filter((work) => work.kind === kind) as Work<Facts>[]);
  return {
    list,
    find: (id: string) => list.value.find((work) => work.id === id),
    /** For what the user has just asked for. Without a value, those that it has are kept. */
    add: (work: Entry, value?: T) => save({ ...work, kind }, true, value),
    /** For what follows from that. It does nothing once the work has been deleted. */
    update: (work: Entry, value?: T, part?: string) => save({ ...work, kind }, false, value, part),
    /** Its one value, or its parts in any order; none if it is not stored. */
    async load(id: string): Promise<T[]> {
      const held = unwritten.peek().filter(({ work, value }) => work.id === id && value);
      const whole = held.some(({ part }) => part === undefined);
      const values = whole ? [] : await read<T>(() => valuesOf(id));
      return [...values.map(restored), ...held.map(({ value }) => value as T)];
    },
  };
}

/** Tells of each deletion, in this tab or another, so that the work can be closed. */
export const whenRemoved = (listener: (typeof listeners)[number]) => void listeners.push(listener);

function forget(origin: string): void {
  const isGone = (id: string) => stemsFrom(origin, id);
  batch(() => {
    written.value = written.peek().filter(({ id }) => !isGone(id));
    unwritten.value = unwritten.peek().filter(({ work }) => !isGone(work.id));
    for (const listener of listeners) listener(isGone);
  });
}

/** Deletes a piece of work and all that was made from it. */
export async function remove(id: string): Promise<void> {
  const removed = transact("readwrite", (table) => {
    // "!" is the character after the space.
    for (const key of ["work", "value"])
      table.delete(IDBKeyRange.bound([key, id], [key, `${id}!`]));
  });
  forget(id);
  await removed.catch(() => undefined);
  otherTabs.postMessage(id);
  written.value = await readList();
  // There may be room now.
  for (const write of unwritten.peek()) if (write.refused) void commit(write);
}

otherTabs.onmessage = async ({ data: removed }: MessageEvent<string | null>) => {
  if (removed) forget(removed);
  written.value = await readList();
};

/** Settles once `stored` has what earlier visits left. */
export const listed = readList().then((list) => void (written.value = list));

const anyRefused = computed(() => unwritten.value.some((write) => write.refused));
effect(() => (anyRefused.value ? report(REFUSED, { lasting: true }) : dismiss(REFUSED)));

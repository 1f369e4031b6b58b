/** What survives a reload. The page works without it, so a refusal is a warning and no more. */
import { get, promisifyRequest, set } from "idb-keyval";
import { transact as store } from "../stored/database.ts";
import { report } from "./failures.ts";

async function attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
  try {
    return await action();
  } catch {
    report("This browser is not letting the page store your work, so a reload will lose it.");
    return undefined;
  }
}

export interface Slot<T> {
  load: () => Promise<T | undefined>;
  save: (value: T) => Promise<unknown>;
}

export function slot<T>(key: string): Slot<T> {
  return {
    load: () => attempt(() => get<T>(key, store)),
    save: (value) => attempt(() => set(key, value, store)),
  };
}

/** Values stored one at a time, each at a numbered place, and loaded in that order. */
export function journal<T>(key: string) {
  const all = (table: IDBObjectStore) =>
    promisifyRequest(table.getAll(IDBKeyRange.bound([key, 0], [key, Infinity])) as IDBRequest<T[]>);
  return {
    load: async () => (await attempt(() => store("readonly", all))) ?? [],
    save: (place: number, value: T) => attempt(() => set([key, place], value, store)),
  };
}

/** Erases each journal whose key starts with `prefix`. */
export function eraseJournals(prefix: string) {
  const range = IDBKeyRange.bound([prefix], [`${prefix}\uffff`]);
  return attempt(() => store("readwrite", (table) => promisifyRequest(table.delete(range))));
}

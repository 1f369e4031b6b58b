/** The connection to IndexedDB, and erasing it for all tabs at once. */
import { promisifyRequest } from "idb-keyval";
import { report } from "../app/failures.ts";

const DATABASE = "qixel-1";
const TABLE = "work";

let connection: Promise<IDBDatabase> | undefined;
let erasing = false;

/** Loading the plain address also drops what this tab holds in memory. */
function startOver(): void {
  history.scrollRestoration = "manual";
  history.replaceState(null, "", "#");
  location.reload();
}

async function connect(): Promise<IDBDatabase> {
  const request = indexedDB.open(DATABASE);
  request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
  const database = await promisifyRequest(request);
  database.onclose = () => (connection = undefined);
  // Every tab hears this before the database is deleted, and none connects again.
  database.onversionchange = () => {
    connection = new Promise(() => undefined);
    database.close();
    if (!erasing) startOver();
  };
  return database;
}

/** Settles when the transaction has. `use` may wait for the table's requests, and nothing else. */
export async function transact<T>(
  mode: IDBTransactionMode,
  use: (table: IDBObjectStore) => T | PromiseLike<T>,
): Promise<T> {
  const transaction = (await (connection ??= connect())).transaction(TABLE, mode);
  const ended = promisifyRequest(transaction);
  return (await Promise.all([ended, use(transaction.objectStore(TABLE))]))[1];
}

export async function eraseEverything(): Promise<void> {
  erasing = true;
  try {
    const request = indexedDB.deleteDatabase(DATABASE);
    request.onblocked = () => report("Erasing waits for this page’s other tabs to stop.");
    await promisifyRequest(request);
  } finally {
    startOver();
  }
}

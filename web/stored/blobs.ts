/**
 * A private window of Safari stores bytes but no Blob, and trying can block all later writes. So
 * there a value that is a Blob, or has one as a member, is stored with bytes in its place.
 */
import { transact } from "./database.ts";

interface Bytes {
  blobBytes: ArrayBuffer;
  name: string;
}

const isBytes = (part: unknown): part is Bytes => (part as Bytes | null)?.blobBytes !== undefined;
const isBlob = (part: unknown) => part instanceof Blob;
const membersOf = (value: unknown) => (value?.constructor === Object ? Object.entries(value) : []);

export const hasBlob = (value: unknown) =>
  isBlob(value) || membersOf(value).some(([, part]) => isBlob(part));

let takesBlobs: Promise<boolean> | undefined;

const probe = () =>
  transact("readwrite", (table) => void table.put(new Blob(["?"]), "probe"))
    .then(() => transact("readwrite", (table) => void table.delete("probe")))
    .then(
      () => true,
      () => false,
    );

export async function storable(value: unknown): Promise<unknown> {
  if (!hasBlob(value) || (await (takesBlobs ??= probe()))) return value;
  if (isBlob(value))
    return { blobBytes: await value.arrayBuffer(), name: (value as Partial<File>).name ?? "" };
  const members = membersOf(value).map(async ([key, part]) => [key, await storable(part)]);
  return Object.fromEntries(await Promise.all(members));
}

export function restored<T>(value: T): T {
  if (isBytes(value)) return new File([value.blobBytes], value.name) as T;
  const members = membersOf(value);
  if (!members.some(([, part]) => isBytes(part))) return value;
  return Object.fromEntries(members.map(([key, part]) => [key, restored(part)])) as T;
}

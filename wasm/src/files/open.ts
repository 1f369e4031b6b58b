// Opens one file, as far as it takes to tell what is in it.
import type { Call } from "../engine.js";
import { inMemory, piecesOf, wholeOf, type Contents } from "./contents.js";
import type { Entry, Platform } from "./platform.js";
import { decodePng, type Samples } from "./png.js";

export interface Opened {
  contents: Contents;
  /** As the core's `sniff` names it. */
  kind: string;
}

/** Puts a file's name before the message of any failure. */
export async function naming<Result>(name: string, action: () => Result | Promise<Result>) {
  try {
    return await action();
  } catch (cause) {
    throw new Error(`${name}: ${(cause as Error).message}`, { cause });
  }
}

let sniffBytes: number | undefined;

export async function sniff(call: Call, contents: Contents): Promise<Opened> {
  sniffBytes ??= call<number>("sniffBytes");
  const head = await contents.read(0, Math.min(sniffBytes, contents.size));
  return { contents, kind: call("sniff", { head }) };
}

async function gunzip(call: Call, platform: Platform, packed: Contents): Promise<Contents> {
  const parts = [];
  let unpacked = 0;
  async function* pieces() {
    try {
      yield* platform.gunzip(piecesOf(packed));
    } catch (cause) {
      throw new Error("the gzip data is truncated or damaged", { cause });
    }
  }
  for await (const part of pieces()) {
    parts.push(part);
    call("checkUnpacked", { packed: packed.size, unpacked: (unpacked += part.length) });
  }
  return inMemory(parts);
}

/** Looks inside gzip. */
export async function openEntry(call: Call, platform: Platform, entry: Entry): Promise<Opened> {
  const outer = await sniff(call, await entry.open());
  return outer.kind === "gzip" ? sniff(call, await gunzip(call, platform, outer.contents)) : outer;
}

/** Undefined for other kinds of file. */
export async function decodeImage(
  call: Call,
  platform: Platform,
  { contents, kind }: Opened,
): Promise<Samples | undefined> {
  if (kind !== "png" && kind !== "jpeg") {
    return undefined;
  }
  const checkSize = (width: number, height: number) => call("checkImage", { width, height });
  const file = await wholeOf(contents);
  return kind === "png"
    ? decodePng(platform, file, checkSize)
    : platform.decodeImage(file, checkSize);
}

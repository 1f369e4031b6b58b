// Gives the core's reader whatever it asks for.
import type { Call } from "../engine.js";
import { REPORT_MILLISECONDS, splitControl } from "../job.js";
import type { ReadOptions } from "../options.js";
import type { ReadResult } from "../values.js";
import { loaded, piecesOf, withUploads } from "./contents.js";
import { withHdf5Source } from "./hdf5.js";
import { decodeImage, naming, openEntry, sniff, type Opened } from "./open.js";
import type { Entry, FileSource, Platform } from "./platform.js";
import type { Samples } from "./png.js";
import { listEntries } from "./sources.js";
import { Zip } from "./zip.js";

/** A zip up to this size is loaded at once, which is quicker than two reads for each entry. */
const LOADED_ZIP_BYTES = 2 ** 25;
/** A browser spends most of a small file's time waiting, so several are opened in advance. */
const AHEAD = { files: 32, bytes: 2 ** 14 };

// A zip counts as a folder, unless it is an .npz file.
async function expand(call: Call, platform: Platform, entry: Entry): Promise<Entry[]> {
  const { contents, kind } = await sniff(call, await entry.open());
  if (kind !== "zip" || (await Zip.open(call, platform, contents)).isNpz) {
    return [entry];
  }
  return (await Zip.open(call, platform, await loaded(contents, LOADED_ZIP_BYTES))).files(
    entry.name,
  );
}

type Prepared = Opened & { image?: Samples };

async function prepare(call: Call, platform: Platform, entry: Entry): Promise<Prepared> {
  const opened = await openEntry(call, platform, entry);
  return { ...opened, image: await decodeImage(call, platform, opened) };
}

async function feed(call: Call, platform: Platform, job: number, file: Prepared): Promise<void> {
  const { contents, kind, image } = file;
  if (image) {
    return call("add", {
      job,
      [image.pixels instanceof Uint16Array ? "deepImage" : "image"]: image,
    });
  }
  if (kind === "hdf5") {
    return withHdf5Source(platform, contents, (hdf5) => call("add", { job, hdf5 }));
  }
  return withUploads(call, async (upload) => {
    if (kind === "zip") {
      const archive = await Zip.open(call, platform, contents);
      call("add", { job, members: await archive.members(upload) });
    } else {
      call("checkUnpacked", { packed: contents.size, unpacked: contents.size });
      call("add", { job, bytes: await upload(contents.size, piecesOf(contents)) });
    }
  });
}

/** Each entry with its `open`ed self. One that fails ahead of its turn counts only in its turn. */
function* readingAhead<File>(entries: Entry[], open: (entry: Entry) => Promise<File>) {
  const started = new Map<Entry, Promise<File>>();
  for (const [place, entry] of entries.entries()) {
    for (const next of entries.slice(place + started.size, place + AHEAD.files)) {
      if ((next.size ?? Infinity) > AHEAD.bytes) {
        break;
      }
      started.set(next, open(next));
      started.get(next)!.catch(() => undefined);
    }
    yield [entry, () => started.get(entry) ?? open(entry)] as const;
    started.delete(entry);
  }
}

export async function read(
  call: Call,
  platform: Platform,
  files: FileSource | Iterable<FileSource>,
  all: ReadOptions,
): Promise<ReadResult> {
  const [{ onProgress, signal }, options] = splitControl(all);
  const beside = (path: string) => (options.labels ? [] : call<string[]>("labelPaths", { path }));
  const given = await listEntries(platform, files, beside);
  const lists = [];
  for (const entry of given) {
    lists.push(entry.found ? entry : await naming(entry.name, () => expand(call, platform, entry)));
  }
  const labels = options.labels ? await listEntries(platform, options.labels) : [];
  const inputs = [...labels.map((entry) => ({ ...entry, labels: true })), ...lists.flat()];

  const job = call<number>("reader", { inputs, options });
  try {
    const order = Array.from(call<Uint32Array>("progress", { job }), (index) => inputs[index]!);
    let [done, reported] = [0, performance.now()];
    for (const [entry, open] of readingAhead(order, (next) => prepare(call, platform, next))) {
      if (!call("step", { job, milliseconds: 0 })) {
        break;
      }
      if (performance.now() >= reported + REPORT_MILLISECONDS) {
        onProgress?.({ done, total: order.length });
        reported = performance.now();
      }
      signal?.throwIfAborted();
      await naming(entry.name, () =>
        open().then(
          (file) => feed(call, platform, job, file),
          (error: Error) => call("add", { job, damage: error.message }),
        ),
      );
      done += 1;
    }
    onProgress?.({ done, total: done });
    signal?.throwIfAborted();
    const name = (given[0]?.name ?? "no input") + (given.length > 1 ? ", ..." : "");
    return await naming(name, () => call<ReadResult>("result", { job }));
  } finally {
    call("dispose", { job });
  }
}

import type { Call } from "../engine.js";
import { join, withUploads, type Upload } from "../files/contents.js";
import { writeHdf5 } from "../files/hdf5.js";
import { decodeImage, naming, openEntry, type Opened } from "../files/open.js";
import type { FileSource, Platform } from "../files/platform.js";
import { read } from "../files/read.js";
import { listEntries } from "../files/sources.js";
import { writeNpz, Zip } from "../files/zip.js";
import { jobOf } from "../job.js";
import type { Hdf5Options, ReadOptions } from "../options.js";
import { toPicture, toRgba } from "../rgba.js";
import type { CircuitSet, DataSet, Image, Model, Picture, ReadResult } from "../values.js";

export function fileCalls(call: Call, platform: Platform) {
  async function onFile<Result>(
    file: FileSource,
    use: (opened: Opened, upload: Upload) => Promise<Result>,
  ): Promise<Result> {
    const [entry, ...others] = await listEntries(platform, file);
    if (!entry || others.length > 0) {
      throw new Error("file must be one file");
    }
    return naming(entry.name, () =>
      withUploads(call, async (upload) => use(await openEntry(call, platform, entry), upload)),
    );
  }

  async function membersOf({ contents, kind }: Opened, upload: Upload, whose: string) {
    if (kind !== "zip") {
      throw new Error(`expected ${whose} .npz file`);
    }
    return (await Zip.open(call, platform, contents)).members(upload);
  }

  return {
    /** Reads pictures, folders, zip, IDX, npy, npz, CSV, CIFAR-10, HDF5 or circuit sets as a set. */
    read: (
      files: FileSource | Iterable<FileSource>,
      options: ReadOptions = {},
    ): Promise<ReadResult> => read(call, platform, files, options),

    /** A PNG or JPEG at its own size, upright, as RGBA. */
    readImage: (file: FileSource): Promise<Picture> =>
      onFile(file, async (opened) => {
        const image = await decodeImage(call, platform, opened);
        if (!image) {
          throw new Error("expected a PNG or JPEG picture");
        }
        return toRgba(
          image.pixels instanceof Uint16Array
            ? call<Picture>("to8Bits", { image })
            : (image as Picture),
        );
      }),

    readModel: (file: FileSource): Promise<Model> =>
      onFile(file, async (opened, upload) =>
        call("model", { model: { members: await membersOf(opened, upload, "a model's") } }),
      ),

    /** The set that one run would have made, from the .npz files of all its shards. */
    mergeShards: (files: Iterable<FileSource>): Promise<CircuitSet> =>
      withUploads(call, async (upload) => {
        const parts = [];
        for (const entry of await listEntries(platform, files)) {
          const members = await naming(entry.name, async () =>
            membersOf(await openEntry(call, platform, entry), upload, "a shard's"),
          );
          parts.push({ name: entry.name, members });
        }
        return call("mergeShards", { files: parts });
      }),

    /** Such as "png", "qasm", "circuit set" or "model", looking inside gzip and zip. */
    fileKind: (file: FileSource): Promise<string> =>
      onFile(file, async ({ contents, kind }, upload) => {
        const archive = kind === "zip" ? await Zip.open(call, platform, contents) : undefined;
        return archive?.isNpz
          ? call("storedKind", { members: await archive.members(upload, "format") })
          : kind;
      }),

    /** The .npz file of a circuit set, a set of pictures or a model. */
    toNpz(value: DataSet | Model): Uint8Array {
      const file = jobOf<never, Record<string, Uint8Array[]>>(call, call("storedFile", { value }));
      try {
        return writeNpz(file.result());
      } finally {
        file.dispose();
      }
    },

    /** The .npy file of an array, flat unless a shape is given. */
    toNpy: (
      values: Uint8Array | Float32Array | Float64Array,
      shape?: readonly number[],
    ): Uint8Array =>
      join([
        call("npyHeader", { values, shape }),
        new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
      ]),

    /** A circuit set as one of PennyLane's low-depth data sets. */
    toHdf5: (data: CircuitSet, options?: Hdf5Options): Promise<Uint8Array> =>
      writeHdf5(platform, (create) => call("toHdf5", { data, options, create })),

    toPng: async (image: Image): Promise<Uint8Array> => platform.encodePng(toPicture(image)),
  };
}

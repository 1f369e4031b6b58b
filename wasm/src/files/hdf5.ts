// HDF5 through h5wasm. The core decides what to read and write.
import type { Contents } from "./contents.js";
import { mount, type FileSystem } from "./mount.js";
import type { Hdf5Library, Platform } from "./platform.js";

type Hdf5File = InstanceType<Hdf5Library["File"]>;

const MAX_VALUES = 2 ** 23; // The widest picture's state.

async function loadLibrary(platform: Platform): Promise<[Hdf5Library, FileSystem]> {
  if (!platform.hdf5) {
    throw new Error("this copy of qixel was built without the HDF5 library");
  }
  const library = await platform.hdf5();
  const module = await library.ready;
  module.activate_throwing_error_handler();
  return [library, module.FS as unknown as FileSystem];
}

/** Makes a callback return its failure, which must not be thrown through WebAssembly. */
function guarded<Args extends unknown[]>(action: (path: string, ...args: Args) => unknown) {
  return (path: string, ...args: Args) => {
    try {
      return action(path, ...args);
    } catch {
      return new Error(`cannot get at ${path} in the HDF5 file`);
    }
  };
}

function sourceOf({ Dataset, Group }: Hdf5Library, file: Hdf5File) {
  // The core asks for a label as text and then as a number; one look at the file serves both.
  let last: { path: string; value: unknown } | undefined;
  function valueAt(path: string): unknown {
    if (last?.path === path) {
      return last.value;
    }
    const data = new Dataset(file.file_id, path);
    const { metadata } = data;
    if (metadata.total_size > MAX_VALUES) {
      throw new RangeError("too many values");
    }
    // The library would look it up again, which takes as long as reading the value.
    Object.defineProperty(data, "metadata", { value: metadata });
    last = { path, value: data.value };
    return last.value;
  }
  return {
    attributes: file.keys(),
    length: guarded((path) => new Group(file.file_id, path).keys().length),
    isGroup: guarded((path) => file.get(path) instanceof Group),
    numbers: guarded((path) => {
      const value = valueAt(path);
      if (typeof value === "string") {
        throw new TypeError("not numbers");
      }
      const values = (typeof value === "object" ? value : [value]) as ArrayLike<number | bigint>;
      return values instanceof Float64Array ? values : Float64Array.from(values, Number);
    }),
    text: guarded((path) => {
      const value = valueAt(path);
      return typeof value === "string" ? value : undefined;
    }),
  };
}

function openFile(library: Hdf5Library, path: string): Hdf5File {
  try {
    return new library.File(path, "r");
  } catch (cause) {
    throw new Error("the HDF5 file is truncated or damaged", { cause });
  }
}

export async function withHdf5Source(
  platform: Platform,
  contents: Contents,
  use: (source: object) => void,
): Promise<void> {
  const [library, fs] = await loadLibrary(platform);
  const [path, remove] = contents.path
    ? [contents.path]
    : await mount(fs, contents, platform.scratchPath());
  let file;
  try {
    file = openFile(library, path);
    use(sourceOf(library, file));
  } finally {
    file?.close();
    remove?.();
  }
}

type Value = bigint | number | string | Float64Array;

interface Hdf5Object {
  /** Absent for a group. */
  value?: Value;
  attributes: Record<string, Value>;
}

// The library is slow to guess a type.
function typed(value: Value) {
  switch (typeof value) {
    case "string":
      return { data: value, shape: [], dtype: "S" };
    case "bigint":
      return { data: BigInt64Array.of(value), shape: [], dtype: "<q" };
    case "number":
      return { data: Float64Array.of(value), shape: [], dtype: "<d" };
    default:
      return { data: value, shape: [value.length], dtype: "<d" };
  }
}

/** The bytes of a new file, whose objects `fill` makes with the function that it is given. */
export async function writeHdf5(
  platform: Platform,
  fill: (create: (path: string, object: Hdf5Object) => unknown) => void,
): Promise<Uint8Array> {
  const [library, fs] = await loadLibrary(platform);
  const scratch = platform.scratchPath();
  const file = new library.File(scratch, "w");
  function create(name: string, { value, attributes }: Hdf5Object): void {
    const group = () => (name === "/" ? file : file.create_group(name));
    const created = value === undefined ? group() : file.create_dataset({ name, ...typed(value) });
    for (const [key, fact] of Object.entries(attributes)) {
      const { data, shape, dtype } = typed(fact);
      created.create_attribute(key, data, shape, dtype);
    }
  }
  try {
    try {
      fill(guarded(create));
    } finally {
      file.close();
    }
    return fs.readFile(scratch);
  } finally {
    fs.unlink(scratch);
  }
}

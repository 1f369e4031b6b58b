/** The picture that the first half of the page is about, and its state. */
import { computed } from "@preact/signals";
import type { Encoding, EncodingKind, Picture, State } from "qixel/bare";
import astronaut from "../../assets/photos/astronaut.jpg";
import boot from "../../assets/photos/boot.png";
import cat from "../../assets/photos/cat.jpg";
import coffee from "../../assets/photos/coffee.jpg";
import digit from "../../assets/photos/digit.png";
import rocket from "../../assets/photos/rocket.jpg";
import { bundledFile } from "../app/fetching.ts";
import type { SavedFile } from "../app/files.ts";
import { follow } from "../app/follow.ts";
import { settings, SIZES } from "../app/settings.ts";
import { onPictureWorker } from "../engine/workers.ts";
import { copyOf, kept, keptDrawing } from "../stored/kept.ts";
import { rasterise } from "../ui/draw-pad.tsx";

export const samples = [
  { id: "digit", label: "Handwritten digit", url: digit, file: "digit.png", colour: false },
  { id: "boot", label: "Ankle boot", url: boot, file: "boot.png", colour: false },
  { id: "astronaut", label: "Astronaut", url: astronaut, file: "astronaut.jpg", colour: true },
  { id: "cat", label: "Cat", url: cat, file: "cat.jpg", colour: true },
  { id: "coffee", label: "Coffee", url: coffee, file: "coffee.jpg", colour: true },
  { id: "rocket", label: "Rocket", url: rocket, file: "rocket.jpg", colour: true },
] as const;

export const pngFile = (name: string, picture: Picture): SavedFile => ({
  name,
  bytes: () => onPictureWorker((qixel) => qixel.toPng(picture)),
});

export const amplitudes = computed(() => settings.encoding.value === "amplitude");

export const strokes = keptDrawing("drawing", "overview", { view: { picture: "drawn" } });
const own = kept<File | Picture>("picture", "picture", "overview");

/** Shows a photo, or a picture from a data set. A file that cannot be read changes nothing. */
export async function showOwn(given: File | Picture, name: string, encoding?: EncodingKind) {
  const source = given instanceof File ? await copyOf(given) : given;
  const size = source instanceof File ? settings.size.peek() : source.width;
  const { picture } = await onPictureWorker((qixel) => qixel.open(source, { size }));
  await own.open(name, source, source instanceof File ? source : source.pixels, {
    colour: picture.channels === 3,
    encoding,
    size: SIZES.find((offered) => offered === size),
  });
}

export const blankPad = computed(
  () => settings.picture.value === "drawn" && strokes.value.length === 0,
);

type Source = (typeof samples)[number] | File | Picture;

const source = computed((): Source | undefined => {
  const choice = settings.picture.value;
  if (choice === "drawn") return blankPad.value ? undefined : rasterise(strokes.value);
  return samples.find(({ id }) => id === choice) ?? own.value;
});

export interface Encoded {
  /** The file to give the command line. */
  file: SavedFile;
  picture: Picture;
  state: State;
  /** The wires in the order in which they lie on a line. */
  chain: Uint8Array;
}

export const encoded = follow(
  () =>
    source.value && {
      from: source.value,
      size: settings.size.value,
      colour: settings.colour.value,
      encoding: settings.encoding.value,
    },
  ({ from, ...options }) =>
    onPictureWorker(async (qixel): Promise<Encoded> => {
      const image = "url" in from ? await bundledFile(from.url, from.file) : from;
      const opened = await qixel.open(image, options);
      const file =
        image instanceof File
          ? { name: image.name, bytes: () => Promise.resolve(image) }
          : pngFile("picture.png", opened.picture);
      return { file, ...opened };
    }),
);

/** What each wire holds: a colour, or one bit of the row or the column, the coarsest being 1. */
export function wireRoles({ kind, side, channels, order }: Encoding) {
  const colours = [
    ...(kind === "amplitude" ? [] : ["colour"]),
    ...(channels === 3 ? ["channel 1", "channel 2"] : []),
  ].map((name) => ({ kind: "colour", name }));
  const bits = (axis: string) =>
    Array.from({ length: Math.log2(side) }, (_, bit) => ({
      kind: axis,
      name: `${axis} ${bit + 1}`,
    }));
  const [rows, columns] = [bits("row"), bits("column")];
  const interleaved = rows.flatMap((row, bit) => [row, columns[bit]!]);
  return [...colours, ...(order === "hierarchical" ? interleaved : [...rows, ...columns])];
}

/** What the galleries and the histogram show of the data set. */
import { computed } from "@preact/signals";
import type { CircuitSet } from "qixel/bare";
import { percent } from "../app/text.ts";
import { items, opened } from "./data-set.ts";
import type { GalleryView } from "./gallery.tsx";
import { circuits } from "./set-compiler.ts";
import { shortNames } from "./short-names.ts";

/** A picture in patches counts as its worst patch. */
function itemFidelities({ fidelities, count, encoding }: CircuitSet): Float64Array {
  const patches = encoding?.patches ?? 1;
  if (patches === 1) return fidelities;
  return Float64Array.from({ length: count }, (_, item) =>
    Math.min(...fidelities.subarray(item * patches, (item + 1) * patches)),
  );
}

/** Per item; undefined unless all are known. */
export const fidelities = computed(() => {
  const values = circuits.value && itemFidelities(circuits.value.set);
  return values?.includes(NaN) ? undefined : values;
});

export const mean = (values: ArrayLike<number> & Iterable<number>): number =>
  [...values].reduce((sum, value) => sum + value, 0) / values.length;

/** These items, each as the original beside what its circuit prepares, as far as both exist. */
export function galleryOf(chosen: Uint32Array): GalleryView | undefined {
  const [set, values] = [items.value, fidelities.value];
  if (!set?.encoding) return undefined;
  const classes = shortNames(set.classes);
  return {
    sets: [opened.value?.exact, circuits.value].flatMap((named) => named?.set ?? []),
    items: chosen,
    caption: (item) => [
      classes[set.classOf[item]!] ?? `#${item}`,
      values ? percent(values[item]!) : "",
    ],
  };
}

/** A scrolling grid of any length. Only the tiles in view exist, or have their pictures decoded. */
import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type DataSet, type Picture, subset } from "qixel/bare";
import { follow } from "../app/follow.ts";
import { pool } from "../engine/pool.ts";
import { showOwn } from "../picture/picture.ts";
import { useSize } from "../ui/hooks.ts";
import { arrowFocus } from "../ui/keys.ts";
import { goTo } from "../ui/layout.tsx";
import { Pixels } from "../ui/pixels.tsx";

export interface GalleryView {
  /** A tile shows its item's picture from each of these. */
  sets: DataSet[];
  items: Uint32Array;
  caption: (item: number) => [left: string, right: string];
}

/** By the number of pictures in a tile. A single one has its caption on two lines. */
const TILES = { single: { width: 66, height: 96 }, pair: { width: 118, height: 82 } };
const SPARE_ROWS = 1;

interface Decoded {
  shown: GalleryView;
  tiles: Map<number, Picture[]>;
}

/** The pictures of the items in a range of the view. Those decoded before are kept. */
async function decode(
  shown: GalleryView,
  [start, end]: number[],
  before?: Decoded,
): Promise<Decoded> {
  const known = before?.shown === shown ? before.tiles : undefined;
  const wanted = [...shown.items.subarray(start, end)];
  const tiles = new Map(wanted.map((item) => [item, known?.get(item) ?? []]));
  const missing = wanted.filter((item) => !known?.has(item));
  for (const set of missing.length > 0 ? shown.sets : []) {
    const pictures = await (await pool()).pictures(subset(set, missing));
    missing.forEach((item, index) => tiles.get(item)?.push(pictures[index]!));
  }
  return { shown, tiles };
}

function useDecoded(view: Props["view"], start: number, end: number) {
  const range = useSignal([start, end]);
  useLayoutEffect(() => void (range.value = [start, end]), [start, end]);
  const decoded: ReadonlySignal<Decoded | undefined> = useMemo(
    () =>
      follow(
        () => view.value && { shown: view.value, bounds: range.value },
        ({ shown, bounds }) => decode(shown, bounds, decoded.peek()),
      ),
    [view],
  );
  return decoded.value?.shown === view.value ? decoded.value?.tiles : undefined;
}

const nameOf = (set: DataSet, item: number) => set.names[item] ?? `Picture ${item}`;

async function open(picture: Picture | undefined, from: DataSet, item: number): Promise<void> {
  if (!picture) return;
  await showOwn(picture, nameOf(from, item), from.encoding?.kind);
  goTo("compile");
}

interface Props {
  label: string;
  view: ReadonlySignal<GalleryView | undefined>;
  /** Shown while there is no view. */
  placeholder: string;
  height: number;
}

export function Gallery({ label, view, placeholder, height }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const topRow = useSignal(0);
  const shown = view.value;
  const kind = shown?.sets.length === 2 ? "pair" : "single";
  const tile = TILES[kind];
  const columns = Math.max(1, Math.floor(useSize(box).width / tile.width));
  const rows = Math.ceil((shown?.items.length ?? 0) / columns);
  const firstRow = Math.max(0, topRow.value - SPARE_ROWS);
  const start = firstRow * columns;
  const end = (topRow.value + Math.ceil(height / tile.height) + SPARE_ROWS) * columns;
  const tiles = useDecoded(view, start, end);
  useLayoutEffect(() => void box.current?.scrollTo(0, 0), [shown]);

  const grid = {
    gridTemplateColumns: `repeat(${columns}, 1fr)`,
    gridAutoRows: `${tile.height}px`,
    paddingTop: `${firstRow * tile.height}px`,
    height: `${rows * tile.height}px`,
  };
  return (
    <div
      class="gallery"
      ref={box}
      role="group"
      aria-label={label}
      style={{ height: `${height}px` }}
      onScroll={(event) => (topRow.value = Math.floor(event.currentTarget.scrollTop / tile.height))}
      onKeyDown={arrowFocus(columns)}
    >
      {rows === 0 && <p class="note empty">{placeholder}</p>}
      {shown && rows > 0 && (
        <div class={kind} style={grid}>
          {Array.from(shown.items.subarray(start, end), (item, index) => (
            <button
              key={item}
              type="button"
              tabIndex={start + index === topRow.value * columns ? 0 : -1}
              title={nameOf(shown.sets[0]!, item)}
              onClick={() => void open(tiles?.get(item)?.[0], shown.sets[0]!, item)}
            >
              <span class="frames">
                {shown.sets.map((_, which) => (
                  <Pixels key={which} picture={tiles?.get(item)?.[which]} />
                ))}
              </span>
              <span class="tag">
                {shown.caption(item).map((text, side) => (
                  <span key={side}>{text}</span>
                ))}
              </span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

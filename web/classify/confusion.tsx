/** The confusion matrix on the held-out pictures, and the pictures behind each of its cells. */
import { computed, signal } from "@preact/signals";
import { percent, plural } from "../app/text.ts";
import { itemNoun } from "../data/data-set.ts";
import { Gallery, type GalleryView } from "../data/gallery.tsx";
import { shortNames } from "../data/short-names.ts";
import { arrowFocus } from "../ui/keys.ts";
import { Figure, Panel } from "../ui/layout.tsx";
import { evaluation, verdicts } from "./evaluation.ts";
import { trained } from "./training.ts";

/** A larger matrix is too fine to read, and only downloads. */
const MAX_SHOWN = 17;

const matrix = computed(() => {
  const classes = trained.value?.model.classes ?? [];
  const confusion = evaluation.value?.confusion;
  if (!confusion) return [];
  return classes.map((truth, row) => {
    const counts = confusion.subarray(row * classes.length, (row + 1) * classes.length);
    const total = counts.reduce((sum, value) => sum + value, 0);
    return classes.map((guess, column) => ({ truth, guess, count: counts[column]!, total }));
  });
});

type Cell = (typeof matrix.value)[number][number];

const clicked = signal<Cell | undefined>(undefined);
const chosen = computed(() => matrix.value.flat().find((cell) => cell === clicked.value));

const view = computed((): GalleryView | undefined => {
  if (!verdicts.value?.set.encoding) return undefined;
  const { set, predictions, classOf, model } = verdicts.value;
  const truth = (item: number) => set.classes[set.classOf[item]!]!;
  const cell = chosen.value;
  const items = Uint32Array.from(predictions.keys()).filter((item) =>
    cell
      ? truth(item) === cell.truth && predictions[item] === cell.guess
      : truth(item) !== predictions[item],
  );
  const short = shortNames(model.classes);
  const shortTruth = (item: number) => short[model.classes.indexOf(truth(item))]!;
  return {
    sets: [set],
    items,
    caption: (item) => [shortTruth(item), `as ${short[classOf[item]!]}`],
  };
});

const describe = ({ truth, guess, count }: Cell) => `${count} of “${truth}” taken for “${guess}”`;

function CellButton({ cell, first }: { cell: Cell; first: boolean }) {
  const right = cell.truth === cell.guess;
  const share = cell.count / Math.max(cell.total, 1);
  return (
    <button
      type="button"
      class={right ? "right" : "wrong"}
      style={{ "--share": percent(right ? share : Math.min(4 * share, 1)) }}
      title={describe(cell)}
      aria-label={describe(cell)}
      aria-pressed={cell === chosen.value}
      tabIndex={(chosen.value ? cell === chosen.value : first) ? 0 : -1}
      onClick={() => (clicked.value = cell === chosen.value ? undefined : cell)}
    >
      {cell.count || ""}
    </button>
  );
}

function Matrix() {
  const rows = matrix.value;
  if (rows.length === 0 || rows.length > MAX_SHOWN) {
    return (
      <p class="note empty">
        {rows.length ? "Too many classes to show. Save the CSV." : "Train a model first."}
      </p>
    );
  }
  const names = rows.map(([cell]) => cell!.truth);
  const short = shortNames(names);
  return (
    <div class="matrix" style={{ "--classes": rows.length }} onKeyDown={arrowFocus(rows.length)}>
      <span />
      {names.map((name, x) => (
        <span key={name} title={name} class={name.length > 2 ? "upright" : "top"}>
          {short[x]}
        </span>
      ))}
      {rows.map((row, y) => (
        <>
          <span title={names[y]}>{short[y]}</span>
          {row.map((cell, x) => (
            <CellButton key={x} cell={cell} first={x + y === 0} />
          ))}
        </>
      ))}
    </div>
  );
}

const table = () => [
  ["true \\ predicted", ...matrix.value.map((row) => row[0]!.truth)],
  ...matrix.value.map((row) => [row[0]!.truth, ...row.map(({ count }) => count)]),
];

/** From the matrix, since a set that is not pictures has no gallery. */
const mistakes = computed(() =>
  matrix.value.flat().reduce((sum, cell) => sum + (cell.truth === cell.guess ? 0 : cell.count), 0),
);

export function Confusion() {
  const all = verdicts.value && plural(mistakes.value, "mistake");
  const idle = view.value ? "There are none." : `These ${itemNoun.value}s have no pictures.`;
  const placeholder = verdicts.value ? idle : "The mistakes show here when training stops.";
  return (
    <Figure
      name="confusion"
      title={`On ${itemNoun.value}s that it has not trained on`}
      table={table}
    >
      <div class="columns level">
        <Panel
          caption={
            <>
              <b>True class</b> down, predicted across
            </>
          }
        >
          <Matrix />
        </Panel>
        <Panel
          caption={
            <b data-stat="Mistakes">
              {chosen.value ? describe(chosen.value) : (all ?? "Mistakes")}
            </b>
          }
        >
          <Gallery label="Mistakes" view={view} placeholder={placeholder} height={320} />
        </Panel>
      </div>
    </Figure>
  );
}

/** The confusion matrix on the held-out pictures, and the pictures behind each of its cells. */
import { computed, signal } from "@preact/signals";
import { subset } from "qixel/bare";
import { follow, type Run } from "../app/follow.ts";
import { percent, plural } from "../app/text.ts";
import { className, itemNoun } from "../data/data-set.ts";
import { Gallery, type GalleryView } from "../data/gallery.tsx";
import { pool } from "../engine/pool.ts";
import { arrowFocus } from "../ui/keys.ts";
import { Figure, Panel } from "../ui/layout.tsx";
import { experiment } from "./experiment.ts";
import { trained, working } from "./training.ts";

/** A larger matrix is too fine to read, and only downloads. */
const MAX_SHOWN = 17;

/** The model's verdict on each held-out picture. It waits for training to pause. */
const verdicts = follow(
  () =>
    trained.value && !working.value ? { ...trained.value, what: experiment.value! } : undefined,
  async ({ model, validationItems, what }, { signal }: Run) => {
    const set = subset(await what.data(), validationItems);
    const { predictions, evaluation } = await (await pool()).predict(model, set, { signal });
    return { model, set, predictions: predictions.map(className), evaluation };
  },
);

const current = computed(() =>
  verdicts.value?.model === trained.value?.model ? verdicts.value : undefined,
);

const matrix = computed(() => {
  const classes = trained.value?.model.classes.map(className) ?? [];
  const { confusion } = current.value?.evaluation ?? trained.value?.validation ?? {};
  if (!confusion?.length) return [];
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
  if (!current.value?.set.encoding) return undefined;
  const { set, predictions } = current.value;
  const truth = (item: number) => className(set.classes[set.classOf[item]!]!);
  const cell = chosen.value;
  const items = Uint32Array.from(predictions.keys()).filter((item) =>
    cell
      ? truth(item) === cell.truth && predictions[item] === cell.guess
      : truth(item) !== predictions[item],
  );
  return { sets: [set], items, caption: (item) => [truth(item), `as ${predictions[item]}`] };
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
  return (
    <div class="matrix" style={{ "--classes": rows.length }} onKeyDown={arrowFocus(rows.length)}>
      <span />
      {rows.map(([cell]) => (
        <span key={cell?.truth} class={cell!.truth.length > 2 ? "upright" : "top"}>
          {cell?.truth}
        </span>
      ))}
      {rows.map((row, y) => (
        <>
          <span>{row[0]?.truth}</span>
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
  const all = current.value && plural(mistakes.value, "mistake");
  const idle = view.value ? "There are none." : `These ${itemNoun.value}s have no pictures.`;
  const placeholder = current.value ? idle : "The mistakes show here when training stops.";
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

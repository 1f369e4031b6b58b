/** Fidelity by class. Choosing a bar shows its pictures. */
import { computed, signal } from "@preact/signals";
import { percent, plural } from "../app/text.ts";
import { arrowFocus } from "../ui/keys.ts";
import { Figure } from "../ui/layout.tsx";
import { percentTick } from "../ui/line-chart.tsx";
import { fidelities, galleryOf, mean } from "./browsing.ts";
import { itemNoun } from "./data-set.ts";
import { Gallery } from "./gallery.tsx";
import { circuits } from "./set-compiler.ts";

const BINS = 20;
/** With more classes than this, all share one row. */
const MAX_ROWS = 24;
/** Widths of the axis, which ends at 1, that give round bins. */
const SPANS = [0.002, 0.004, 0.01, 0.02, 0.04, 0.06, 0.08, 0.12, 0.16, 0.2, 0.4, 1];

interface Bar {
  name: string;
  from: number;
  to: number;
  items: number[];
}

const rows = computed(() => {
  const [values, set] = [fidelities.value, circuits.value?.set];
  if (!values || !set) return [];
  const lowest = values.reduce((a, b) => Math.min(a, b), 1);
  const span = SPANS.find((width) => 1 - width <= lowest) ?? 1;
  const edge = (bin: number) => +(1 - span * (1 - bin / BINS)).toFixed(6);
  const byClass = set.classes.length > 0 && set.classes.length <= MAX_ROWS;
  const bars = (byClass ? set.classes : ["all"]).map((name) =>
    Array.from({ length: BINS }, (_, bin): Bar => ({
      name,
      from: edge(bin),
      to: edge(bin + 1),
      items: [],
    })),
  );
  values.forEach((value, item) => {
    const bin = Math.min(Math.max(Math.floor((1 - (1 - value) / span) * BINS), 0), BINS - 1);
    bars[byClass ? set.classOf[item]! : 0]![bin]!.items.push(item);
  });
  return bars.map((row) => ({
    bars: row,
    tallest: Math.max(1, ...row.map((bar) => bar.items.length)),
    average: mean(row.flatMap((bar) => bar.items).map((item) => values[item]!)),
  }));
});

const clicked = signal<Bar | undefined>(undefined);

/** Until a bar of these circuits is clicked, it is the leftmost that fills a row of pictures. */
const chosenBar = computed(() => {
  const bars = rows.value.flatMap((row) => row.bars).sort((a, b) => a.from - b.from);
  const firstWith = (least: number) => bars.find((bar) => bar.items.length >= least);
  return bars.find((bar) => bar === clicked.value) ?? firstWith(8) ?? firstWith(1);
});

const view = computed(() => chosenBar.value && galleryOf(Uint32Array.from(chosenBar.value.items)));

const describeBar = ({ name, from, to, items }: Bar) =>
  `${plural(items.length, itemNoun.value)} of “${name}” from ${percentTick(from)} to ${percentTick(to)}`;

const table = () => [
  ["class", "fidelity_from", "fidelity_to", "count"],
  ...rows.value.flatMap(({ bars }) =>
    bars.map((bar) => [bar.name, bar.from, bar.to, bar.items.length]),
  ),
];

function BarPictures() {
  return (
    <div class="bar-pictures" hidden={!view.value}>
      <p class="note">{chosenBar.value && describeBar(chosenBar.value)}</p>
      <Gallery label="The bar’s pictures" view={view} placeholder="There are none." height={116} />
    </div>
  );
}

export function Histogram() {
  const first = rows.value[0]?.bars;
  return (
    <Figure name="histogram" title="Fidelity by class" table={table} controls={<BarPictures />}>
      {!first && <p class="note">This needs circuits whose fidelities are known.</p>}
      <div class="histogram" onKeyDown={arrowFocus(BINS)}>
        {rows.value.map(({ bars, tallest, average }) => (
          <>
            <span class="name">{bars[0]?.name}</span>
            <div class="bars">
              {bars.map((bar, bin) => (
                <button
                  key={bin}
                  type="button"
                  title={describeBar(bar)}
                  tabIndex={bar === chosenBar.value ? 0 : -1}
                  aria-pressed={bar === chosenBar.value}
                  onClick={() => (clicked.value = bar)}
                >
                  {bar.items.length > 0 && (
                    <i style={{ height: percent(bar.items.length / tallest) }} />
                  )}
                </button>
              ))}
            </div>
            <span class="note">{percent(average)}</span>
          </>
        ))}
        {first && (
          <>
            <div class="axis note">
              {first
                .filter((_, bin) => bin % 5 === 0)
                .map(({ from }) => (
                  <span key={from}>{percentTick(from)}</span>
                ))}
              <span>100%</span>
            </div>
            <span class="note">mean</span>
          </>
        )}
      </div>
    </Figure>
  );
}

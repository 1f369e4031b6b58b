/** The choice of data set, and its gallery. */
import { computed } from "@preact/signals";
import type { EncodingKind } from "qixel/bare";
import { follow } from "../app/follow.ts";
import { isId } from "../app/hash.ts";
import { change, settings, SIZES } from "../app/settings.ts";
import { count, decibels, percent } from "../app/text.ts";
import { onSpareWorker, pool } from "../engine/pool.ts";
import { FileButton, Select } from "../ui/controls.tsx";
import { Figure, Notes, Stats } from "../ui/layout.tsx";
import { fidelities, galleryOf, mean } from "./browsing.ts";
import { BUNDLED, itemNoun, items, opened, opening } from "./data-set.ts";
import { Gallery } from "./gallery.tsx";
import { AS_GIVEN, openFiles, ownSets } from "./own-files.ts";
import { circuits, status } from "./set-compiler.ts";

const view = computed(() => {
  const values = fidelities.value;
  const order = new Uint32Array(items.value?.count ?? 0).map((_, item) => item);
  if (values && settings.sort.value !== "stored") {
    const sign = settings.sort.value === "worst" ? 1 : -1;
    order.sort((a, b) => sign * (values[a]! - values[b]!));
  }
  return galleryOf(order);
});

const summary = follow(
  () => circuits.value?.set,
  async (set) => (await pool()).summarize(set),
);

const numbers = computed(() => {
  // Files do not keep it, so it is known only for a set that was compiled here.
  const floor = status.value?.circuits?.set.noCnotFidelity;
  const [set, values] = [items.value, fidelities.value];
  return {
    [itemNoun.value.replace(/^./, (first) => first.toUpperCase()) + "s"]: set && count(set.count),
    Classes: set && count(set.classes.length),
    Qubits: set && count(set.qubits),
    ...(set?.encoding && { "Mean PSNR": summary.value && decibels(summary.value.meanPsnr) }),
    "Mean fidelity": values && percent(mean(values), 2),
    ...(floor !== undefined && { "With no CNOTs": percent(floor, 2) }),
  };
});

/** It shows the encoding that the open set has. */
const encoding = {
  get value(): EncodingKind {
    const chosen = settings.dataEncoding.value;
    return chosen === "auto" ? (items.value?.encoding?.kind ?? "frqi") : chosen;
  },
  set value(kind) {
    settings.dataEncoding.value = kind;
  },
};

/** A set of the user's opens as it last did. */
const dataSet = {
  get value(): string {
    return settings.data.value;
  },
  set value(data) {
    change(ownSets.find(data)?.view ?? { ...AS_GIVEN, data });
  },
};

export function DataChoice() {
  const own = ownSets.list.value
    .map(({ id, name, detail }) => [id, `${name} (${detail})`] as const)
    .sort((a, b) => a[1].localeCompare(b[1]));
  // States and circuits have their size and encoding already, and a table has neither.
  const pictures = !items.value || items.value.kind === "pictures";
  return (
    <div class="controls data-choice">
      <Select
        label="Data set"
        value={dataSet}
        options={[...Object.entries(BUNDLED).map(([id, { name }]) => [id, name] as const), ...own]}
      />
      {isId(settings.data.value) && pictures && (
        <Select
          label="Picture size"
          value={settings.dataSize}
          options={[[0, "Automatic"], ...SIZES.map((size) => [size, `${size} × ${size}`] as const)]}
        />
      )}
      {pictures && (
        <Select
          label="Encoded as"
          value={encoding}
          options={[
            ["frqi", "FRQI"],
            ["amplitude", "Amplitudes"],
          ]}
        />
      )}
      <div class="buttons">
        <FileButton label="Open files" takes="files" onFiles={openFiles} />
        <FileButton label="Open a folder" takes="folder" onFiles={openFiles} />
      </div>
      <Select
        label="Order"
        value={settings.sort}
        disabled={!fidelities.value}
        options={[
          ["stored", "As stored"],
          ["worst", "Lowest fidelity first"],
          ["best", "Highest fidelity first"],
        ]}
      />
    </div>
  );
}

function Contents() {
  const set = items.value;
  const placeholder = opening.value ? "Opening the data set…" : "No data set is open.";
  if (set && !set.encoding) {
    const named = set.features?.length ? `Features: ${set.features.join(", ")}.` : "";
    return <p class="note">{named || "These states are not pictures."}</p>;
  }
  return <Gallery label="Pictures" view={view} placeholder={placeholder} height={364} />;
}

export function Pictures() {
  const set = circuits.value?.set;
  const both = set?.encoding && opened.value?.exact;
  const title = both ? "Each picture, and what its circuit prepares" : `The ${itemNoun.value}s`;
  const table = set && (() => onSpareWorker((worker) => worker.statisticsCsv(set)));
  return (
    <Figure name="gallery" title={title} table={table}>
      <Stats items={numbers.value} />
      <Notes
        lines={[...(opened.value?.notes ?? []), ...(status.value?.circuits?.set.notes ?? [])]}
      />
      <Contents />
    </Figure>
  );
}

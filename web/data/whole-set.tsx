/** Starting, watching and downloading the compilation of a whole set. */
import { computed } from "@preact/signals";
import { download } from "../app/files.ts";
import { schema, settings } from "../app/settings.ts";
import { command, count, duration } from "../app/text.ts";
import { onSpareWorker } from "../engine/pool.ts";
import { WorkList } from "../stored/list.tsx";
import { Command } from "../ui/command.tsx";
import { Button, EFFORTS, NumberField, Select } from "../ui/controls.tsx";
import { opened } from "./data-set.ts";
import {
  cancelCompiling,
  compilations,
  compiling,
  isLabelledTable,
  request,
  SET_FILE,
  startCompiling,
  status,
} from "./set-compiler.ts";

/** The page's own circuits have the default number of layers. */
const BUNDLED_DEPTH = schema.dataDepth.initial;

function summary(): string {
  const total = request.value?.exact.set.count;
  if (total === undefined)
    return opened.value?.circuits ? "These are circuits already." : "No data set is open.";
  const { done = 0, perSecond, circuits: all } = status.value ?? {};
  if (all) return `All ${count(total)} were compiled here, and are the circuits shown above.`;
  const left =
    perSecond &&
    `, ${perSecond.toPrecision(3)} a second, ${duration((1000 * (total - done)) / perSecond)} left`;
  if (compiling.value || done > 0)
    return `${count(done)} of ${count(total)} compiled${left || ""}.`;
  return "Nothing is compiled with these settings yet.";
}

function StartOrCancel() {
  const { done, circuits } = status.value ?? {};
  return compiling.value ? (
    <Button icon="close" onClick={cancelCompiling}>
      Cancel
    </Button>
  ) : (
    <Button
      kind="primary"
      icon="play"
      disabled={!request.value || !!circuits}
      onClick={startCompiling}
    >
      {done && !circuits ? "Resume" : "Compile all"}
    </Button>
  );
}

/** The circuits that the settings describe, and never others in their place. */
const downloadable = computed(() => {
  if (!request.value) return opened.value?.circuits;
  const { circuits, done } = status.value ?? {};
  const untouched = done === 0 && !compiling.value && settings.dataDepth.value === BUNDLED_DEPTH;
  return untouched ? opened.value?.circuits : circuits;
});

function Downloads() {
  const { set, file } = downloadable.value ?? {};
  const name = file?.name ?? SET_FILE;
  const saveNpz = async () => download(name, await onSpareWorker((worker) => worker.toNpz(set!)));
  const saveHdf5 = async () =>
    download(name.replace(".npz", ".h5"), await onSpareWorker((worker) => worker.toHdf5(set!)));
  return (
    <div class="buttons" role="group" aria-label="Downloads of the set">
      <Button icon="download" disabled={!set} onClick={saveNpz}>
        Circuits as .npz
      </Button>
      {!ONE_FILE && (
        <Button icon="download" disabled={!set} onClick={saveHdf5}>
          HDF5 for PennyLane
        </Button>
      )}
    </div>
  );
}

function Others() {
  const list = compilations.list.value.filter(({ id }) => id !== request.value?.key);
  return list.length > 0 ? <WorkList list={list} /> : null;
}

export function WholeSet() {
  const asked = request.value;
  const flags = asked && { ...asked.exact.flags, ...asked.options, o: SET_FILE };
  return (
    <>
      <div class="card padded" id="whole-set">
        <div class="controls">
          <NumberField label="Layers" value={settings.dataDepth} {...schema.dataDepth.range} />
          <Select label="Effort" value={settings.dataEffort} options={EFFORTS} />
          <NumberField label="Seed" value={settings.dataSeed} {...schema.dataSeed.range} />
          {isLabelledTable.value && (
            <Select
              label="Columns"
              value={settings.standardise}
              options={[
                [true, "Standardised"],
                [false, "As they are"],
              ]}
            />
          )}
          <StartOrCancel />
        </div>
        <progress
          value={status.value?.done ?? 0}
          max={asked?.exact.set.count}
          aria-label="Compiling"
        />
        <p class="note" data-stat="Compiled">
          {summary()}
        </p>
        {asked && opened.value?.circuits && !status.value?.circuits && (
          <p class="note">
            The circuits above came with the page, and have {BUNDLED_DEPTH} layers.
          </p>
        )}
        <Others />
      </div>
      <Downloads />
      {flags && (
        <Command text={command("compile", asked.exact.paths, flags)} needs={[asked.exact.file]} />
      )}
    </>
  );
}

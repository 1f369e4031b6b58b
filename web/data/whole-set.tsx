/** Starting, watching and downloading the compilation of a whole set. */
import { download } from "../app/files.ts";
import { schema, settings } from "../app/settings.ts";
import { command, count, duration } from "../app/text.ts";
import { onSpareWorker } from "../engine/pool.ts";
import { Command } from "../ui/command.tsx";
import { Button, EFFORTS, NumberField, Select } from "../ui/controls.tsx";
import { opened } from "./data-set.ts";
import {
  cancelCompiling,
  circuits,
  compiling,
  request,
  SET_FILE,
  startCompiling,
  status,
} from "./set-compiler.ts";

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
  return opened.value?.circuits
    ? "The circuits above came with the page."
    : "Nothing is compiled yet.";
}

function StartOrCancel() {
  const idle = status.value && !status.value.circuits;
  return compiling.value ? (
    <Button icon="close" onClick={cancelCompiling}>
      Cancel
    </Button>
  ) : (
    <Button kind="primary" icon="play" disabled={!idle} onClick={startCompiling}>
      {idle && status.value?.done ? "Resume" : "Compile all"}
    </Button>
  );
}

function Downloads() {
  const set = circuits.value?.set;
  const saveNpz = async () =>
    download(SET_FILE, await onSpareWorker((worker) => worker.toNpz(set!)));
  const saveHdf5 = async () =>
    download("circuits.h5", await onSpareWorker((worker) => worker.toHdf5(set!)));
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
      </div>
      <Downloads />
      {flags && <Command text={command("compile", asked.exact.paths, flags)} />}
    </>
  );
}

/** The reconstruction, its numbers, its settings and its downloads. */
import { useSignal } from "@preact/signals";
import type { CircuitFormat } from "qixel/bare";
import { download, save } from "../app/files.ts";
import { schema, settings } from "../app/settings.ts";
import { command, count, decibels, duration, percent } from "../app/text.ts";
import { onPictureWorker } from "../engine/workers.ts";
import { amplitudes, encoded, pngFile } from "../picture/picture.ts";
import { Command } from "../ui/command.tsx";
import { Button, EFFORTS, NumberField, Select } from "../ui/controls.tsx";
import { pointOf } from "../ui/keys.ts";
import { Figure, Notes, Panel, Stats } from "../ui/layout.tsx";
import { Pixels } from "../ui/pixels.tsx";
import { Budget } from "./budget.tsx";
import { finished, fitting, fraction } from "./fitting.ts";

function BeforeAfter() {
  const split = useSignal(50);
  const drag = (event: PointerEvent) => {
    if (event.buttons) split.value = Math.round(100 * pointOf(event)[0]);
  };
  return (
    <div
      class="before-after"
      style={{ "--split": `${split.value}%` }}
      onPointerDown={drag}
      onPointerMove={drag}
    >
      <Pixels picture={fitting.value?.target.picture} label="The original picture" />
      <Pixels picture={fitting.value?.picture} label="The reconstruction" />
      <input
        type="range"
        aria-label="Share of the original that shows"
        value={split.value}
        onInput={(event) => (split.value = event.currentTarget.valueAsNumber)}
      />
      <i />
    </div>
  );
}

function numbers() {
  const fit = fitting.value;
  return {
    PSNR: fit && decibels(fit.psnr),
    Fidelity: fit && percent(fit.fidelity, 2),
    "With no CNOTs": fit?.compiled && percent(fit.compiled.noCnotFidelity, 2),
    CNOTs: fit && count(fit.cnots),
    "CNOT depth": fit && count(fit.twoQubitDepth),
    "CNOTs if exact": fit?.compiled && count(fit.compiled.exactCnots),
    "Fitted in": fit?.compiled && duration(fit.compiled.milliseconds),
  };
}

function Controls() {
  return (
    <>
      <Budget />
      <Select label="Effort" value={settings.effort} options={EFFORTS} />
      <NumberField label="Seed" value={settings.seed} {...schema.seed.range} />
    </>
  );
}

const EXPORTS: [label: string, file: string, format: CircuitFormat][] = [
  ["OpenQASM", "circuit.qasm", "qasm2"],
  ["PennyLane", "circuit_pennylane.py", "pennylane"],
  ["Qiskit", "circuit_qiskit.py", "qiskit"],
  ["SVG", "circuit.svg", "svg"],
];

function Downloads() {
  const fit = finished.value;
  const saveCircuit = (file: string, format: CircuitFormat) =>
    onPictureWorker(async (qixel) =>
      download(file, await qixel.exportCircuit(fit!.circuit, format)),
    );
  return (
    <div class="buttons" role="group" aria-label="Downloads">
      {EXPORTS.map(([label, file, format]) => (
        <Button
          key={file}
          icon="download"
          disabled={!fit}
          onClick={() => saveCircuit(file, format)}
        >
          {label}
        </Button>
      ))}
      <Button
        icon="download"
        disabled={!fit}
        onClick={() => save(pngFile("reconstruction.png", fit!.picture))}
      >
        Result PNG
      </Button>
      <Button
        icon="download"
        disabled={!fit}
        onClick={() => save(pngFile("picture.png", fit!.target.picture))}
      >
        Input PNG
      </Button>
    </div>
  );
}

function equivalent(path: string): string {
  return command("compile", [path], {
    size: settings.size.value,
    colour: settings.colour.value,
    grey: !settings.colour.value,
    encoding: amplitudes.value && settings.encoding.value,
    cnots: settings.cnots.value,
    effort: settings.effort.value,
    seed: settings.seed.value || undefined,
    o: "circuit.npz",
  });
}

export function Result() {
  const [fit, file] = [fitting.value, encoded.value?.file];
  return (
    <>
      <Figure
        name="reconstruction"
        title="What the circuit prepares"
        controls={<Controls />}
        progress={fraction.value}
      >
        <div class="panels" aria-busy={!finished.value}>
          <Panel
            caption={
              <>
                <b>Original</b> on the left, <b>circuit</b> on the right
              </>
            }
          >
            <BeforeAfter />
          </Panel>
          <Panel
            caption={
              <>
                <b>Error,</b> brighter where it is larger
              </>
            }
          >
            <div class={fit && "errors"}>
              <Pixels picture={fit?.errors} label="The error at each pixel" />
            </div>
          </Panel>
        </div>
        <Stats items={numbers()} />
        <Notes lines={finished.value?.compiled.notes} />
      </Figure>
      <Downloads />
      {file && <Command text={equivalent(file.name)} needs={[file]} />}
    </>
  );
}

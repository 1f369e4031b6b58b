/** The first figure: a picture, its circuit, and what comes out. */
import { settings } from "../app/settings.ts";
import { count, decibels, percent, plural } from "../app/text.ts";
import { BlockDiagram } from "../compile/block-diagram.tsx";
import { Budget } from "../compile/budget.tsx";
import { finished, fitting, fraction } from "../compile/fitting.ts";
import { DrawPad } from "../ui/draw-pad.tsx";
import { Figure, Panel } from "../ui/layout.tsx";
import { Pixels } from "../ui/pixels.tsx";
import { blankPad, encoded, strokes } from "./picture.ts";
import "./picture.css";

function Input() {
  const picture = encoded.value?.picture;
  const caption = picture && (
    <>
      <b>A picture</b> of {count(picture.width * picture.height)} pixels
    </>
  );
  return (
    <Panel caption={caption}>
      {settings.picture.value === "drawn" ? (
        <DrawPad
          label="Draw a picture"
          strokes={strokes.value}
          onChange={(next) => (strokes.value = next)}
        />
      ) : (
        <Pixels picture={picture} label="The original picture" />
      )}
    </Panel>
  );
}

export function Overview() {
  const [fit, final] = [fitting.value, finished.value];
  const circuit = fit && (
    <>
      <b>A circuit</b> of {plural(fit.cnots, "CNOT")} on {fit.circuit.qubits} qubits
    </>
  );
  const result = fit && (
    <>
      <b>{final ? `${decibels(fit.psnr)} PSNR` : "Fitting…"}</b>
      <br />
      {percent(fit.fidelity)} fidelity
      {final ? `; ${percent(final.compiled.noCnotFidelity)} with no CNOTs` : " so far"}
    </>
  );
  return (
    <div class="hero">
      <Figure
        name="overview"
        title="Fitted live, on this device"
        controls={<Budget />}
        progress={fraction.value}
      >
        <div class="pipeline" aria-busy={!final}>
          <Input />
          <Panel caption={blankPad.value ? "Draw, and its circuit appears here" : circuit}>
            <BlockDiagram fit={fit} />
          </Panel>
          <Panel caption={result}>
            <Pixels picture={fit?.picture} label="The picture that the circuit prepares" />
          </Panel>
        </div>
      </Figure>
    </div>
  );
}

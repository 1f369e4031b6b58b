/** A drawing, and the model's score for each class. */
import { signal } from "@preact/signals";
import { follow } from "../app/follow.ts";
import { count, percent } from "../app/text.ts";
import { className } from "../data/data-set.ts";
import { pool } from "../engine/pool.ts";
import { Button, FileButton } from "../ui/controls.tsx";
import { DrawPad, framed, rasterise, type Strokes } from "../ui/draw-pad.tsx";
import { Figure } from "../ui/layout.tsx";
import { loaded, loadModel, model, saveModel } from "./model.ts";

const MAX_SHOWN = 12;

/** It opens with a slanted ring: a zero. */
const strokes = signal<Strokes>([
  Array.from({ length: 41 }, (_, step) => {
    const turn = (step / 40) * 2 * Math.PI;
    return [0.5 - 0.2 * Math.sin(turn) + 0.07 * Math.cos(turn), 0.5 - 0.3 * Math.cos(turn)];
  }),
]);

const scores = follow(
  () =>
    model.value?.encoding && strokes.value.length > 0
      ? { judge: model.value, drawn: strokes.value }
      : undefined,
  async ({ judge, drawn }) => {
    const [workers, picture] = [await pool(), rasterise(framed(drawn))];
    const { probabilities, classOf } = await workers.predict(judge, picture);
    return judge.classes.map((name, index) => ({
      name,
      share: probabilities[index]!,
      wins: index === classOf[0],
    }));
  },
);

function Scores() {
  const all = scores.value ?? model.value?.classes.map((name) => ({ name, share: 0, wins: false }));
  if (!all) return <p class="note empty">Train or load a model first.</p>;
  const shown =
    all.length > MAX_SHOWN ? all.toSorted((a, b) => b.share - a.share).slice(0, MAX_SHOWN) : all;
  return (
    <ul class="scores" aria-label="Class scores">
      {shown.map(({ name, share, wins }) => (
        <li key={name} class={wins ? "wins" : ""}>
          <span>{loaded.value ? name : className(name)}</span>
          <i style={{ "--share": percent(share) }} />
          <span>{scores.value && percent(share)}</span>
        </li>
      ))}
    </ul>
  );
}

function Controls() {
  return (
    <div class="buttons">
      <Button icon="download" disabled={!model.value} onClick={saveModel}>
        Save model
      </Button>
      <FileButton label="Load model" accept=".npz" onFiles={([first]) => loadModel(first.bytes)} />
      <span class="note" data-stat="Model">
        {loaded.value && `${loaded.value.name}: `}
        {model.value &&
          `${model.value.settings.model}, ${count(model.value.parameterCount)} parameters`}
      </span>
    </div>
  );
}

const table = () => [
  ["class", "share"],
  ...(scores.value ?? []).map(({ name, share }) => [name, share]),
];

export function TryIt() {
  return (
    <Figure
      name="scores"
      title="Your drawing, as the model sees it"
      table={table}
      controls={<Controls />}
    >
      <div class="trial">
        <DrawPad
          label="Draw a digit"
          strokes={strokes.value}
          onChange={(next) => (strokes.value = next)}
        />
        <Scores />
      </div>
    </Figure>
  );
}

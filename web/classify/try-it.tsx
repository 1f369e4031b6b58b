/** A drawing or a photo, and the model's score for each class. */
import { computed, signal } from "@preact/signals";
import type { Picture } from "qixel/bare";
import { follow } from "../app/follow.ts";
import { count, percent } from "../app/text.ts";
import { pool } from "../engine/pool.ts";
import { Button, FileButton } from "../ui/controls.tsx";
import { DrawPad, rasterise, type Strokes } from "../ui/draw-pad.tsx";
import { Figure, Panel } from "../ui/layout.tsx";
import { Pixels } from "../ui/pixels.tsx";
import { loaded, loadModel, model, saveModel } from "./model.ts";

const MAX_SHOWN = 12;

/** It opens with a slanted ring: a zero. */
const strokes = signal<Strokes>([
  Array.from({ length: 41 }, (_, step) => {
    const turn = (step / 40) * 2 * Math.PI;
    return [0.5 - 0.2 * Math.sin(turn) + 0.07 * Math.cos(turn), 0.5 - 0.3 * Math.cos(turn)];
  }),
]);

/** It takes the drawing's place until it is closed. */
const photo = signal<{ picture: Picture; address: string } | undefined>(undefined);

function closePhoto(): void {
  if (photo.value) URL.revokeObjectURL(photo.value.address);
  photo.value = undefined;
}

async function openPhoto(file: File): Promise<void> {
  const picture = await (await pool()).readImage(file);
  closePhoto();
  photo.value = { picture, address: URL.createObjectURL(file) };
}

const verdict = follow(
  () => {
    const shown = photo.value?.picture ?? (strokes.value.length > 0 ? strokes.value : undefined);
    return model.value?.encoding && shown && { judge: model.value, shown };
  },
  async ({ judge, shown }) => {
    const picture = "pixels" in shown ? shown : rasterise(shown);
    return { classes: judge.classes, ...(await (await pool()).predict(judge, picture)) };
  },
);

const scores = computed(() => {
  const { classes, probabilities, classOf } = verdict.value ?? {};
  return classes?.map((name, index) => ({
    name,
    share: probabilities![index]!,
    wins: index === classOf![0],
  }));
});

function Input() {
  return photo.value ? (
    <div class="pad">
      <img src={photo.value.address} alt="Your photo" />
      <Button onClick={closePhoto}>Clear</Button>
    </div>
  ) : (
    <DrawPad
      label="Draw a digit"
      strokes={strokes.value}
      onChange={(next) => (strokes.value = next)}
    />
  );
}

function Seen() {
  const caption = (
    <span data-stat="Seen">
      <b>What the model sees{verdict.value?.matched ? "," : ""}</b>
      {verdict.value?.matched ? " redrawn like its training pictures" : ""}
    </span>
  );
  return (
    <Panel caption={caption}>
      <Pixels picture={verdict.value?.seen} label="What the model sees" />
    </Panel>
  );
}

function Scores() {
  const all = scores.value ?? model.value?.classes.map((name) => ({ name, share: 0, wins: false }));
  if (!all) return <p class="note empty">Train or load a model first.</p>;
  if (!model.value?.encoding) return <p class="note empty">This model does not take pictures.</p>;
  const shown =
    all.length > MAX_SHOWN ? all.toSorted((a, b) => b.share - a.share).slice(0, MAX_SHOWN) : all;
  return (
    <ul class="scores" aria-label="Class scores">
      {shown.map(({ name, share, wins }) => (
        <li key={name} class={wins ? "wins" : ""}>
          <span>{name}</span>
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
      <FileButton
        label="Classify a photo"
        accept="image/png,image/jpeg"
        onFiles={([first]) => openPhoto(first.bytes)}
      />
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
      title="Your own picture, classified"
      table={table}
      controls={<Controls />}
    >
      <div class="trial">
        <Input />
        <Seen />
        <Scores />
      </div>
    </Figure>
  );
}

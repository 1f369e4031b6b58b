/** A drawing or a photo, and the model's score for each class. */
import { computed } from "@preact/signals";
import { follow } from "../app/follow.ts";
import { count, percent } from "../app/text.ts";
import { pool } from "../engine/pool.ts";
import { Button, FileButton, Select } from "../ui/controls.tsx";
import { Figure, Notes, Panel } from "../ui/layout.tsx";
import { Pixels } from "../ui/pixels.tsx";
import { judge, loaded, loadModel, model, ownModel, saveModel } from "./model.ts";
import { OwnPicture, ownPicture, PhotoButtons } from "./own-picture.tsx";

const MAX_SHOWN = 12;

const verdict = follow(
  () => model.value?.encoding && ownPicture.value && ([model.value, ownPicture.value] as const),
  async ([by, picture]) => ({
    picture,
    classes: by.classes,
    ...(await (await pool()).predict(by, picture)),
  }),
);

const busy = computed(() => !!model.value?.encoding && verdict.value?.picture !== ownPicture.value);

const scores = computed(() => {
  const { classes, probabilities, classOf } = verdict.value ?? {};
  return classes?.map((name, index) => ({
    name,
    share: probabilities![index]!,
    wins: index === classOf![0],
  }));
});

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
  if (!all) return <p class="note empty">The model is on its way.</p>;
  if (!model.value?.encoding) return <p class="note empty">This model does not take pictures.</p>;
  const shown =
    all.length > MAX_SHOWN ? all.toSorted((a, b) => b.share - a.share).slice(0, MAX_SHOWN) : all;
  return (
    <ul class="scores" aria-label="Class scores">
      {shown.map(({ name, share, wins }) => (
        <li key={name} class={wins ? "wins" : ""}>
          <span title={name}>{name}</span>
          <i style={{ "--share": percent(share) }} />
          <span>{scores.value && percent(share)}</span>
        </li>
      ))}
    </ul>
  );
}

function Controls() {
  const own = ["own", loaded.value ? "The model you loaded" : "The model trained above"] as const;
  return (
    <>
      <Select
        label="Judged by"
        value={judge}
        options={[["mnist", "A model of all MNIST"], ...(ownModel.value ? [own] : [])]}
      />
      <div class="buttons">
        <PhotoButtons />
        <Button icon="download" disabled={!ownModel.value} onClick={saveModel}>
          Save model
        </Button>
        <FileButton label="Load model" accept=".npz" onFiles={([file]) => loadModel(file.bytes)} />
      </div>
    </>
  );
}

const table = () => [
  ["class", "share"],
  ...(scores.value ?? []).map(({ name, share }) => [name, share]),
];

function About() {
  const source = judge.value === "own" ? loaded.value?.name : "Trained on MNIST’s training split";
  return (
    <p class="note" data-stat="Model">
      {source && `${source}: `}
      {model.value &&
        `${model.value.settings.model}, ${count(model.value.parameterCount)} parameters`}
    </p>
  );
}

export function TryIt() {
  return (
    <Figure
      name="scores"
      title="Your own picture, classified"
      table={table}
      controls={<Controls />}
    >
      <div class="trial" aria-busy={busy.value}>
        <OwnPicture label="Draw a digit" />
        <Seen />
        <Scores />
      </div>
      <About />
      {!verdict.value?.matched && <Notes lines={verdict.value?.notes} />}
    </Figure>
  );
}

/** The classes, the model and its settings. */
import { change, schema, settings } from "../app/settings.ts";
import { items, opened } from "../data/data-set.ts";
import { circuits, compiled } from "../data/set-compiler.ts";
import { Button, NumberField, Select } from "../ui/controls.tsx";
import { chosenClasses, experiment, has, MODELS } from "./experiment.ts";
import { trained } from "./training.ts";

/** More than this are not listed, and are all used. */
const MAX_LISTED = 100;

function Classes() {
  const names = items.value?.classes ?? [];
  const chosen = chosenClasses.value;
  const toggle = (place: number) => {
    const next = [...names.keys()].filter((other) => chosen.includes(other) !== (other === place));
    change({ classes: next.length === names.length ? "" : next.join("-") });
  };
  if (names.length > MAX_LISTED) return <p class="note">All {names.length} classes are used.</p>;
  return (
    <div class="field" role="group" aria-labelledby="classes-label">
      <span id="classes-label">Classes</span>
      <div class="buttons classes">
        {names.map((name, place) => (
          <Button key={name} pressed={chosen.includes(place)} onClick={() => toggle(place)}>
            {name}
          </Button>
        ))}
        {items.value && names.length === 0 && <p class="note">This data set has no labels.</p>}
      </div>
    </div>
  );
}

/** Empty, it shows what the recipe chose. */
function Option({ name, label }: { name: "depth" | "epochs" | "batch" | "rate"; label: string }) {
  const decided = trained.value?.model.settings[name];
  return (
    <NumberField
      label={label}
      value={settings[name]}
      {...schema[name].range}
      fractional={name === "rate"}
      zero={decided ? String(decided) : "auto"}
    />
  );
}

export function Setup() {
  const { depth, steps, demo } = has.value;
  const both = opened.value?.exact && circuits.value;
  const bundled = opened.value?.circuits && (compiled.value ?? settings.input.value === "bundled");
  return (
    <div class="card padded" id="setup" aria-busy={!experiment.value}>
      <Classes />
      <div class="controls">
        <Select
          label="Model"
          value={settings.model}
          options={MODELS}
          onChange={() => change({ recipe: "default" })}
        />
        <Select
          label="Recipe"
          value={settings.recipe}
          options={[
            ["default", "qixel’s"],
            ...(demo ? [["demo", "The demo’s"] as const] : []),
            ["paper", "The paper’s"],
          ]}
        />
        {both && (
          <Select
            label="States"
            value={settings.input}
            options={[
              ["circuits", "From the circuits"],
              ...(bundled ? [["bundled", "From the page’s circuits"] as const] : []),
              ["exact", "Exact"],
            ]}
          />
        )}
      </div>
      <div class="controls">
        {depth && <Option name="depth" label="Layers" />}
        {steps && <Option name="epochs" label="Epochs" />}
        {steps && <Option name="batch" label="Batch" />}
        {steps && <Option name="rate" label="Learning rate" />}
        <NumberField label="Seed" value={settings.trainSeed} {...schema.trainSeed.range} />
      </div>
    </div>
  );
}

import { useEffect } from "preact/hooks";
import { change, settings, SIZES } from "../app/settings.ts";
import { started } from "../app/started.ts";
import { Button, FileButton, Select } from "../ui/controls.tsx";
import { reveal } from "../ui/layout.tsx";
import { samples, showOwn } from "./picture.ts";

function showPasted({ clipboardData }: ClipboardEvent): void {
  const file = clipboardData?.files[0];
  if (file) void showOwn(file, file.name);
}

function startDrawing(): void {
  change({ picture: "drawn", colour: false });
  reveal("overview");
}

const ENCODINGS = [
  { text: "Grey (FRQI)", colour: false, encoding: "frqi" },
  { text: "Colour (MCRQI)", colour: true, encoding: "frqi" },
  { text: "Grey (amplitudes)", colour: false, encoding: "amplitude" },
  { text: "Colour (amplitudes)", colour: true, encoding: "amplitude" },
] as const;

/** Two settings as one choice. */
const encoding = {
  get value(): string {
    const [colour, kind] = [settings.colour.value, settings.encoding.value];
    return ENCODINGS.find((one) => one.colour === colour && one.encoding === kind)!.text;
  },
  set value(text) {
    change(ENCODINGS.find((one) => one.text === text)!);
  },
};

export function Picker() {
  useEffect(() => {
    document.addEventListener("paste", showPasted);
    return () => document.removeEventListener("paste", showPasted);
  }, []);
  return (
    <div class="picker" role="group" aria-label="Choose a picture">
      <div class="buttons">
        {samples.map(({ id, label, url, colour }) => (
          <button
            key={id}
            type="button"
            class="sample"
            title={label}
            aria-label={label}
            aria-pressed={settings.picture.value === id}
            onClick={() => change({ picture: id, colour })}
          >
            {started.value && <img src={url} alt="" />}
          </button>
        ))}
      </div>
      <div class="buttons">
        <Button icon="pen" pressed={settings.picture.value === "drawn"} onClick={startDrawing}>
          Draw
        </Button>
        <FileButton
          label="Open a photo"
          accept="image/png,image/jpeg"
          onFiles={([first]) => showOwn(first.bytes, first.name)}
        />
        <span class="note">or drop or paste one</span>
      </div>
      <div class="buttons">
        <Select
          label="Size"
          value={settings.size}
          options={SIZES.map((size) => [size, `${size} × ${size}`])}
        />
        <Select
          label="Encoding"
          value={encoding}
          options={ENCODINGS.map(({ text }) => [text, text])}
        />
      </div>
    </div>
  );
}

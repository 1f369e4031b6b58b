/** The user's own picture to classify: a drawing, or a photo that takes its place until closed. */
import { computed } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Picture } from "qixel/bare";
import { follow } from "../app/follow.ts";
import { pool } from "../engine/pool.ts";
import { kept, keptDrawing } from "../stored/kept.ts";
import { FileButton } from "../ui/controls.tsx";
import { DrawPad, Pad, rasterise, type Strokes } from "../ui/draw-pad.tsx";

/** Matching thickens a stroke as far as it needs, but cannot open a loop that has filled. */
const PEN = 0.055;

const SEVEN: Strokes = [
  [
    [0.28, 0.24],
    [0.5, 0.235],
    [0.72, 0.21],
    [0.57, 0.47],
    [0.45, 0.8],
  ],
];

const strokes = keptDrawing("sketch", "scores", { example: SEVEN });
const photo = kept<Uint8Array<ArrayBuffer>>("photo to classify", "photo", "scores");

/** A file that cannot be read changes nothing. */
export async function classifyPhoto(file: File): Promise<void> {
  await (await pool()).readImage(file);
  await photo.open(file.name, new Uint8Array(await file.arrayBuffer()), file);
}

const decoded = follow(
  () => photo.value,
  async (bytes) => (await pool()).readImage(bytes),
);

/** Undefined while the pad is blank. */
export const ownPicture = computed((): Picture | undefined => {
  if (photo.value) return decoded.value;
  return strokes.value.length > 0 ? rasterise(strokes.value, PEN) : undefined;
});

function Photo({ bytes }: { bytes: Uint8Array<ArrayBuffer> }) {
  const address = useMemo(() => URL.createObjectURL(new Blob([bytes])), [bytes]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <Pad onClear={photo.close}>
      <img src={address} alt="Your photo" />
    </Pad>
  );
}

export function OwnPicture({ label }: { label: string }) {
  if (photo.value) return <Photo bytes={photo.value} />;
  return (
    <DrawPad
      label={label}
      pen={PEN}
      strokes={strokes.value}
      onChange={(next) => (strokes.value = next)}
    />
  );
}

export function PhotoButtons() {
  const button = (label: string, camera = false) => (
    <FileButton
      label={label}
      accept="image/png,image/jpeg"
      camera={camera}
      onFiles={([first]) => classifyPhoto(first.bytes)}
    />
  );
  return (
    <>
      {button("Classify a photo")}
      {/* Only phones and tablets open a camera for a file. */}
      {matchMedia("(any-pointer: coarse)").matches && button("Use the camera", true)}
    </>
  );
}

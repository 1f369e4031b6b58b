/** A square to draw on with a mouse, a finger or the keyboard: white ink on black, like MNIST. */
import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Picture } from "qixel/bare";
import { Button } from "./controls.tsx";
import { arrows, inside, type Point, pointOf } from "./keys.ts";

/** In the unit square. */
export type Strokes = readonly (readonly Point[])[];

const SIDE = 224;
/** The width of a stroke. */
const BOLD_PEN = 0.095;
const KEY_STEP = 0.05;

// The closing "h0" makes a stroke of one point show as a dot.
const outline = (strokes: Strokes) => strokes.map((stroke) => `M${stroke.join("L")}h0`).join("");

export function rasterise(strokes: Strokes, pen = BOLD_PEN): Picture {
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  context.scale(SIDE, SIDE);
  context.fillRect(0, 0, 1, 1);
  Object.assign(context, { strokeStyle: "#fff", lineWidth: pen });
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  context.stroke(new Path2D(outline(strokes)));
  const pixels = new Uint8Array(context.getImageData(0, 0, SIDE, SIDE).data.buffer);
  return { width: SIDE, height: SIDE, channels: 4, pixels };
}

/** A square with its Clear button below, where that covers none of it. */
export function Pad({ onClear, children }: { onClear?: () => void; children: ComponentChildren }) {
  return (
    <div class="pad">
      <div>{children}</div>
      <Button kind="quiet" disabled={!onClear} onClick={() => onClear?.()}>
        Clear
      </Button>
    </div>
  );
}

interface Props {
  label: string;
  pen?: number;
  strokes: Strokes;
  onChange: (strokes: Strokes) => void;
}

export function DrawPad({ label, pen = BOLD_PEN, strokes, onChange }: Props) {
  const surface = useRef<SVGSVGElement>(null);
  const nib = useSignal<Point>([0.5, 0.5]);
  // Pointer events can come faster than renders, so the stroke in progress is kept here.
  const drawing = useRef<{ before: Strokes; points: Point[] }>(null);

  const moveTo = (point: Point) => {
    if (!drawing.current) return;
    drawing.current.points.push(point);
    onChange([...drawing.current.before, [...drawing.current.points]]);
  };
  const lower = (point: Point) => {
    drawing.current = { before: strokes, points: [] };
    moveTo(point);
  };
  const lift = () => (drawing.current = null);

  const clear = () => {
    lift();
    onChange([]);
    surface.current?.focus(); // The button is about to be disabled.
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const move = arrows[event.key];
    if (move) {
      const [x, y] = nib.value;
      nib.value = [inside(x + move[0] * KEY_STEP), inside(y + move[1] * KEY_STEP)];
      moveTo(nib.value);
    } else if (event.key !== " ") return;
    else if (drawing.current) lift();
    else lower(nib.value);
    event.preventDefault();
  };

  return (
    <Pad onClear={strokes.length > 0 ? clear : undefined}>
      <svg
        ref={surface}
        viewBox="0 0 1 1"
        role="application"
        tabindex={0}
        aria-label={`${label}. Arrow keys move the pen; the space bar lowers and lifts it.`}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          lower(pointOf(event));
        }}
        onPointerMove={(event) => {
          if (event.buttons) moveTo(pointOf(event));
        }}
        onLostPointerCapture={lift}
      >
        <path d={outline(strokes)} stroke-width={pen} />
        <circle cx={nib.value[0]} cy={nib.value[1]} r={0.025} />
      </svg>
      {strokes.length === 0 && <span>Draw here</span>}
    </Pad>
  );
}

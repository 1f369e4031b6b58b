/** A square to draw on with a mouse, a finger or the keyboard: white ink on black, like MNIST. */
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Picture } from "qixel/bare";
import { Button } from "./controls.tsx";
import { arrows, inside, type Point, pointOf } from "./keys.ts";

/** In the unit square. */
export type Strokes = readonly (readonly Point[])[];

const SIDE = 224;
const INK = 0.095;
const KEY_STEP = 0.05;

// The closing "h0" makes a stroke of one point show as a dot.
const outline = (strokes: Strokes) => strokes.map((stroke) => `M${stroke.join("L")}h0`).join("");

export function rasterise(strokes: Strokes): Picture {
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot draw on a canvas.");
  context.scale(SIDE, SIDE);
  context.fillRect(0, 0, 1, 1);
  Object.assign(context, { strokeStyle: "#fff", lineWidth: INK });
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  context.stroke(new Path2D(outline(strokes)));
  const pixels = new Uint8Array(context.getImageData(0, 0, SIDE, SIDE).data.buffer);
  return { width: SIDE, height: SIDE, channels: 4, pixels };
}

interface Props {
  label: string;
  strokes: Strokes;
  onChange: (strokes: Strokes) => void;
}

export function DrawPad({ label, strokes, onChange }: Props) {
  const surface = useRef<SVGSVGElement>(null);
  const pen = useSignal<Point>([0.5, 0.5]);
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
    surface.current?.focus(); // The button is about to go.
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const move = arrows[event.key];
    if (move) {
      const [x, y] = pen.value;
      pen.value = [inside(x + move[0] * KEY_STEP), inside(y + move[1] * KEY_STEP)];
      moveTo(pen.value);
    } else if (event.key !== " ") return;
    else if (drawing.current) lift();
    else lower(pen.value);
    event.preventDefault();
  };

  return (
    <div class="pad">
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
        <path d={outline(strokes)} stroke-width={INK} />
        <circle cx={pen.value[0]} cy={pen.value[1]} r={0.025} />
      </svg>
      {strokes.length === 0 ? <span>Draw here</span> : <Button onClick={clear}>Clear</Button>}
    </div>
  );
}

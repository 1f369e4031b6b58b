/** One pixel's address bits, and its angle or amplitude. */
import { signal } from "@preact/signals";
import { follow } from "../app/follow.ts";
import { percent } from "../app/text.ts";
import { onPictureWorker } from "../engine/workers.ts";
import { encoded, wireRoles } from "../picture/picture.ts";
import { arrows, inside, type Point, pointOf } from "../ui/keys.ts";
import { Figure } from "../ui/layout.tsx";
import { Pixels } from "../ui/pixels.tsx";

const pointer = signal<Point>([0.58, 0.42]);

const pixel = follow(
  () => encoded.value && { ...encoded.value, at: pointer.value },
  async ({ picture, state, at }) => {
    const [column, row] = [Math.floor(at[0] * picture.width), Math.floor(at[1] * picture.width)];
    const info = await onPictureWorker((qixel) => qixel.inspectPixel(state, row, column));
    const first = (row * picture.width + column) * picture.channels;
    const values = picture.pixels.slice(first, first + picture.channels);
    const roles = wireRoles(state.encoding!).slice(-info.addressBits);
    const norm = state.encoding!.kind === "amplitude" ? state.norms?.[0] : undefined;
    return { ...info, row, column, side: picture.width, values, roles, norm };
  },
);

function nudge(event: KeyboardEvent): void {
  const move = arrows[event.key];
  if (!move || !pixel.value) return;
  event.preventDefault();
  const [[x, y], { side }] = [pointer.value, pixel.value];
  pointer.value = [inside(x + move[0] / side), inside(y + move[1] / side)];
}

type Pixel = NonNullable<typeof pixel.value>;

/** The ever smaller parts that the address picks, one for every two bits. */
function Parts({ row, column, side, roles }: Pixel) {
  const sizes = { row: side, column: side };
  const parts = roles.map(({ kind }) => {
    sizes[kind === "row" ? "row" : "column"] /= 2;
    const { row: height, column: width } = sizes;
    return { x: column - (column % width), y: row - (row % height), width, height };
  });
  return (
    <svg viewBox={`0 0 ${side} ${side}`} aria-hidden="true">
      {parts.map((part, bit) => bit % 2 === 1 && <rect key={bit} {...part} />)}
    </svg>
  );
}

function Address({ address, roles }: Pixel) {
  const bits = address.toString(2).padStart(roles.length, "0");
  return (
    <div class="bits" data-stat="Address">
      {roles.map(({ kind, name }, place) => (
        <span key={place} class={`${kind}-bit`} title={name}>
          {bits[place]}
        </span>
      ))}
    </div>
  );
}

const channelNames = (values: Uint8Array) =>
  values.length === 3 ? ["red", "green", "blue"] : ["grey"];

function Amplitudes({ amplitudes, values }: Pixel) {
  return (
    <div class="dial">
      <dl class="levels">
        {channelNames(values).map((name, channel) => (
          <div key={name} class={name} style={{ "--share": percent(values[channel]! / 255) }}>
            <dt>
              {name} {values[channel]}
            </dt>
            <dd data-stat="Amplitude">{amplitudes[channel]!.toFixed(4)}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

const degrees = (angle: number) => (angle * 180) / Math.PI;

function Dial({ angles, values }: Pixel) {
  const names = channelNames(values);
  return (
    <div class="dial">
      <svg viewBox="-10 -126 152 136" aria-hidden="true">
        <path d="M0 0H100A100 100 0 0 0 0-100z" />
        <text x="106" y="4">
          |0⟩
        </text>
        <text x="-8" y="-109">
          |1⟩
        </text>
        {[...angles].map((angle, channel) => (
          <g key={channel} class={names[channel]} transform={`rotate(${-degrees(angle)})`}>
            <line x2="100" />
            <circle cx="100" r="4.5" />
          </g>
        ))}
      </svg>
      <dl>
        {[...angles].map((angle, channel) => (
          <div key={channel} class={names[channel]}>
            <dt>
              {names[channel]} {values[channel]}
            </dt>
            <dd data-stat="Angle">{degrees(angle).toFixed(1)}°</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function PixelInspector() {
  const at = pixel.value;
  const point = (event: PointerEvent) => (pointer.value = pointOf(event));
  const amplitudes = () => [
    ["index", "amplitude"],
    ...Array.from(encoded.value?.state.amplitudes ?? [], (amplitude, index) => [index, amplitude]),
  ];
  return (
    <Figure name="pixel" title="One pixel in the state" table={amplitudes}>
      <div class="columns">
        <div
          class="inspected"
          role="application"
          tabIndex={0}
          aria-label="The picture. Arrow keys move from pixel to pixel."
          onPointerMove={point}
          onPointerDown={point}
          onKeyDown={nudge}
        >
          <Pixels picture={encoded.value?.picture} />
          {at && <Parts {...at} />}
        </div>
        {at && (
          <div class="readout" aria-live="polite">
            <div>
              <p class="note">
                <b>Address qubits</b> for <span class="row-bit">row {at.row}</span> and{" "}
                <span class="column-bit">column {at.column}</span>
              </p>
              <Address {...at} />
            </div>
            {at.norm === undefined ? (
              <div>
                <p class="note">
                  <b>Colour qubit,</b> from |0⟩ for none to |1⟩ for full
                </p>
                <Dial {...at} />
              </div>
            ) : (
              <div>
                <p class="note">
                  <b>Amplitude:</b> the value over 255, divided by {at.norm.toFixed(2)}
                </p>
                <Amplitudes {...at} />
              </div>
            )}
          </div>
        )}
      </div>
    </Figure>
  );
}

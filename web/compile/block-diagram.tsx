/** A circuit from afar: its wires in the order of the chain, and a brick for each block. */
import { useRef } from "preact/hooks";
import type { Circuit } from "qixel/bare";
import { plural } from "../app/text.ts";
import { wireRoles } from "../picture/picture.ts";
import { useSize } from "../ui/hooks.ts";
import type { Fitting } from "./fitting.ts";
import "./block-diagram.css";

const LABEL_WIDTH = 66;

/** The pairs of wires that a CNOT joins, in both orders. */
function joinedPairs({ gates }: Circuit): Set<string> {
  const pairs = new Set<string>();
  for (let at = 0; at < gates.length; at += 3) {
    const [kind, control, target] = gates.subarray(at, at + 3);
    if (kind === 1) pairs.add([control, target].join()).add([target, control].join());
  }
  return pairs;
}

/** Each block in the first column in which its wires are free. One with no CNOT is two bricks. */
function bricks({ circuit, blocks }: Fitting) {
  const free = new Array<number>(circuit.qubits).fill(0);
  const joined = joinedPairs(circuit);
  return blocks.flatMap((wires, block) => {
    const places = wires.map((wire) => circuit.chain.indexOf(wire));
    return (joined.has(wires.join()) ? [places] : places.map((place) => [place])).map((span) => {
      const [top, bottom] = [Math.min(...span), Math.max(...span)];
      const column = Math.max(...free.slice(top, bottom + 1));
      free.fill(column + 1, top, bottom + 1);
      return { block, top, bottom, column };
    });
  });
}

interface Props {
  fit: Fitting | undefined;
  /** Fades the blocks after so many, and marks the last that is applied. */
  applied?: number;
}

function Drawing({
  fit,
  applied,
  width,
  height,
}: Props & { fit: Fitting; width: number; height: number }) {
  const placed = bricks(fit);
  const roles = wireRoles(fit.target.state.encoding!);
  const rowHeight = height / fit.circuit.qubits;
  const columnWidth =
    (width - LABEL_WIDTH) / Math.max(8, ...placed.map(({ column }) => column + 1));
  const y = (place: number) => (place + 0.5) * rowHeight;
  const brickWidth = Math.min(0.62 * columnWidth, 16);
  const stage = (index: number) => {
    if (applied === undefined || index < applied - 1) return "";
    return index < applied ? "last" : "later";
  };
  return (
    <svg width={width} height={height} aria-hidden="true">
      {[...fit.circuit.chain].map((wire, place) => (
        <g key={wire}>
          <text x={LABEL_WIDTH - 10} y={y(place)}>
            {roles[wire]?.name}
          </text>
          <line x1={LABEL_WIDTH - 4} x2={width} y1={y(place)} y2={y(place)} />
        </g>
      ))}
      {placed.map(({ block, top, bottom, column }, index) => (
        <rect
          key={index}
          class={stage(block)}
          x={LABEL_WIDTH + (column + 0.5) * columnWidth - brickWidth / 2}
          y={y(top - 0.25)}
          width={brickWidth}
          height={(bottom - top + 0.5) * rowHeight}
          rx={Math.min(4, brickWidth / 2)}
        />
      ))}
    </svg>
  );
}

export function BlockDiagram({ fit, applied }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const label = `A circuit of ${plural(fit?.blocks.length ?? 0, "two-qubit block")}`;
  return (
    <div class="diagram" ref={box} role="img" aria-label={label}>
      {fit && size.width > LABEL_WIDTH && <Drawing fit={fit} applied={applied} {...size} />}
    </div>
  );
}

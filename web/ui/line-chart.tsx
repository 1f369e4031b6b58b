import "./language.ts";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { theme, themeColour } from "../app/theme.ts";
import { useSize } from "./hooks.ts";

export interface Line {
  label: string;
  /** Faint lines are thin, and named at their ends instead of in the legend. */
  colour: "accent" | "second" | "pale" | "ink" | "faint";
  points: readonly (readonly [x: number, y: number])[];
}

interface Props {
  title: string;
  xLabel: string;
  /** The axis reaches at least this far, so that it holds still while the lines grow. */
  xMax: number;
  lines: readonly Line[];
  format: (y: number) => string;
  /** A fraction ends at 1. A shortfall is what is missing from 1: it falls upwards, by ratios. */
  scale?: "plain" | "fraction" | "shortfall";
}

export const percentTick = (y: number) => `${+(100 * y).toFixed(2)}%`;

const HEIGHT = 230;
const WHOLE_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];

const SHORTFALLS = [1e-4, 2e-4, 5e-4, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1];
export const LEAST_SHORTFALL = SHORTFALLS[0]!;

const shortfallTicks: uPlot.Axis = {
  splits: (_plot, _axis, min, max) => SHORTFALLS.filter((tick) => tick >= min && tick <= max),
  filter: (_, ticks) => ticks,
};

function yScale(scale: Props["scale"]): uPlot.Scale {
  const shortfall = scale === "shortfall";
  const range = (_: uPlot, min: number | null, max: number | null): uPlot.Range.MinMax => {
    if (min === null || max === null) return [shortfall ? 0.01 : 0, 1];
    if (shortfall) {
      return [
        SHORTFALLS.findLast((tick) => tick < min) ?? LEAST_SHORTFALL,
        SHORTFALLS.find((tick) => tick > max) ?? 1,
      ];
    }
    const [low, high] = uPlot.rangeNum(min, max, 0.1, true);
    return [low, scale === "fraction" ? Math.min(high ?? 1, 1) : high];
  };
  return shortfall ? { range, distr: 3, dir: -1 } : { range };
}

function seriesOf({ label, colour, points }: Line, format: Props["format"]): uPlot.Series {
  const stroke = themeColour(colour);
  const bold = colour === "accent" || colour === "second";
  return {
    label,
    stroke,
    class: colour,
    width: bold ? 2 : 1.25,
    dash: colour === "ink" ? [4, 4] : undefined,
    spanGaps: true,
    points: { show: bold || (colour === "faint" && points.length === 1), size: 4.5, fill: stroke },
    value: (_, y: number | null) => (y === null ? "" : format(y)),
  };
}

function nameFaintLines(plot: uPlot, lines: readonly Line[], family: string, colour: string): void {
  const { ctx } = plot;
  ctx.save();
  Object.assign(ctx, { font: `${11 * uPlot.pxRatio}px ${family}`, fillStyle: colour });
  Object.assign(ctx, { textAlign: "left", textBaseline: "middle" });
  for (const { label, points } of lines.filter((line) => line.colour === "faint")) {
    const end = points.at(-1);
    if (end)
      ctx.fillText(` ${label}`, plot.valToPos(end[0], "x", true), plot.valToPos(end[1], "y", true));
  }
  ctx.restore();
}

function options({ xLabel, xMax, lines, format, scale }: Props, width: number): uPlot.Options {
  const family = getComputedStyle(document.body).fontFamily;
  const [font, stroke] = [`12px ${family}`, themeColour("muted")];
  const axis = { font, labelFont: font, stroke, ticks: { show: false } };
  const grid = { stroke: themeColour("line"), width: 1 };
  return {
    width,
    height: HEIGHT,
    padding: [10, 18, 0, 0],
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: false, range: (_plot, _min, max) => [0, Math.max(max, xMax, 1)] },
      y: yScale(scale),
    },
    axes: [
      {
        ...axis,
        label: xLabel,
        size: 22,
        labelSize: 18,
        incrs: WHOLE_STEPS,
        grid: { show: false },
      },
      {
        ...axis,
        grid,
        size: 54,
        values: (_, ticks) => ticks.map(format),
        ...(scale === "shortfall" && shortfallTicks),
      },
    ],
    series: [{ label: xLabel, class: "faint" }, ...lines.map((line) => seriesOf(line, format))],
    hooks: { draw: [(plot) => nameFaintLines(plot, lines, family, stroke)] },
  };
}

const aligned = (lines: readonly Line[]): uPlot.AlignedData =>
  uPlot.join(lines.map(({ points }) => [points.map(([x]) => x), points.map(([, y]) => y)]));

export function LineChart(props: Props) {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | undefined>(undefined);
  const { width } = useSize(box);
  // Faint lines never grow, so any change in them is a new chart.
  const shape = JSON.stringify(
    props.lines.map((line) => (line.colour === "faint" ? line : line.label)),
  );

  useEffect(() => {
    if (width > 0)
      plot.current = new uPlot(options(props, width), aligned(props.lines), box.current!);
    return () => {
      plot.current?.destroy();
      plot.current = undefined;
    };
  }, [width, shape, props.xMax, theme.value]);
  useEffect(() => plot.current?.setData(aligned(props.lines)), [props.lines]);

  return (
    <div>
      <p class="note">{props.title}</p>
      <div
        class="chart"
        ref={box}
        role="img"
        aria-label={`${props.title} against ${props.xLabel}`}
      />
    </div>
  );
}

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Picture } from "qixel/bare";
import { toImageData } from "qixel/pixels";

function paint(canvas: HTMLCanvasElement, picture: Picture): void {
  canvas.width = picture.width;
  canvas.height = picture.height;
  // Kept in main memory: a gallery has a hundred of these, each too small to gain from the GPU.
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(toImageData(picture), 0, 0);
}

interface Props {
  picture: Picture | undefined;
  /** Leave it out where the surrounding element already says what this is. */
  label?: string;
}

/** A picture with square, unsmoothed pixels. It is an empty square until there is one. */
export function Pixels({ picture, label }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!canvas.current) return;
    if (picture) paint(canvas.current, picture);
    else canvas.current.width = 1;
  }, [picture]);
  return <canvas class="pixels" ref={canvas} role={label ? "img" : undefined} aria-label={label} />;
}

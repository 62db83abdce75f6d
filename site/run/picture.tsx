import { useLayoutEffect, useRef } from "preact/hooks";
import type { Scalar } from "../compiler/launch.ts";
import { extent } from "./plot.tsx";
import { isFloat } from "./slots.ts";
import type { Data } from "./table.tsx";

/** How numbers form a picture. `order` has a letter of "rgba" for each number of a cell. */
export interface Pixels {
  width: number;
  height: number;
  type?: Scalar;
  order: string;
}

export function Picture({ caption, values, ...pixels }: Pixels & { caption: string; values: Data["after"] }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () => canvas.current?.getContext("2d")?.putImageData(imageOf(values, pixels), 0, 0),
    [values],
  );
  return (
    <figure>
      <canvas ref={canvas} width={pixels.width} height={pixels.height} role="img" aria-label={caption} />
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** Bytes show as they are, and colours in floats from 0 to 1. Other data is stretched to fit. */
function imageOf(values: Data["after"], { width, height, type, order }: Pixels) {
  const isColour = isFloat(type) && order.length > 2;
  const [black, white] = type === "u8" ? [0, 255] : isColour ? [0, 1] : extent(values);
  const scale = 255 / (white - black || 1);
  const image = new ImageData(width, height);
  for (const [channel, letter] of [..."rgba"].entries()) {
    const lane = order.length === 1 && letter !== "a" ? 0 : order.length > 1 ? order.indexOf(letter) : -1;
    const absent = letter === "a" ? 255 : 0;
    for (let cell = 0; cell < width * height; cell++) {
      image.data[4 * cell + channel] =
        lane < 0 ? absent : (Number(values[cell * order.length + lane]) - black) * scale;
    }
  }
  return image;
}

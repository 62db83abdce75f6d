// A file as the data of a buffer or an image.

import type { LaunchArgument } from "../compiler/launch.ts";
import { bytesOf } from "../compiler/numbers.ts";
import { isFloat, product } from "./slots.ts";
import { parseNumbers, toHex } from "./text.ts";

/** The data is saved with the project at every edit, so it is kept small. */
const [maxMiB, maxSide] = [4, 512];
/** The sides of a picture are multiples of this, so that work-groups of the usual sizes tile it. */
const tile = 16;

export async function readData(file: File, entry: LaunchArgument): Promise<LaunchArgument> {
  const { type = "u8", size, image } = entry;
  if (file.type.startsWith("image/")) return readPicture(file, entry);
  if (file.size > maxMiB << 20) throw new Error(`The limit is ${maxMiB} MiB. Use ll2spv run for more.`);
  const shape = image && { size, image };
  if (/\.(txt|csv|tsv|json)$/i.test(file.name))
    return { type, ...shape, values: parseNumbers(await file.text()) };
  return { type, ...shape, data: toHex(new Uint8Array(await file.arrayBuffer())) };
}

async function readPicture(file: File, { type = "u8", size, count, image }: LaunchArgument) {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, maxSide / Math.max(bitmap.width, bitmap.height));
  const fit = (side: number) => Math.max(1, Math.round((side * scale) / tile)) * tile;
  const [width, height] = [fit(bitmap.width), fit(bitmap.height)];
  const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
  context.drawImage(bitmap, 0, 0, width, height);
  const { data } = context.getImageData(0, 0, width, height);

  // A cell keeps its size: it takes the first channels as floats, or else as bytes.
  const floats = isFloat(type);
  const lanes = image || !size || !count ? 4 : (count / product(size)) * (floats ? 1 : bytesOf(type));
  const channels = data.filter((_, i) => i % 4 < lanes);
  const numbers = floats ? Float32Array.from(channels, (channel) => channel / 255) : channels;
  return {
    type: floats ? "f32" : "u8",
    size: [width, height],
    ...(image ? { image: { normalized: image.normalized } } : { count: channels.length }),
    data: toHex(new Uint8Array(numbers.buffer)),
  } satisfies LaunchArgument;
}

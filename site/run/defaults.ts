// A launch that works without being told anything, and keeping one in step with its kernel.

import type { Launch, LaunchArgument } from "../compiler/launch.ts";
import { bytesOf } from "../compiler/numbers.ts";
import type { Kernel, Reflection } from "../compiler/reflection.ts";
import { type Hints, hintsOf } from "./hints.ts";
import {
  canStandFor,
  entryAt,
  isFloat,
  isOpaque,
  product,
  type Slot,
  scalars,
  slotsOf,
  withEntry,
} from "./slots.ts";

/** Work-items along each side of a range of one, two or three dimensions. */
const sides = [256, 64, 16];
const pictureSide = 256;
/** The interpreter's largest work-group, when it is left to choose. */
const defaultGroup = 64;

export interface Setup {
  kernel: Kernel;
  slots: Slot[];
  launch: Launch;
}

/** Keeps what still fits of a saved launch, which may come from anyone, and fills in the rest. */
export function setUp(reflection: Reflection, source: string, saved: Partial<Launch> = {}): Setup {
  const kernel = reflection.kernels.find(({ name }) => name === (saved.kernel ?? name));
  if (!kernel) return setUp(reflection, source);
  const hints = hintsOf(source, kernel.name);
  const slots = slotsOf(reflection, kernel, hints);
  const range = [saved.global, saved.local ?? []].every(isSizes)
    ? {}
    : defaultRange(reflection, kernel, slots, hints);
  const empty = { kernel: kernel.name, args: [], globals: undefined, allocations: undefined };
  let launch = { ...saved, ...range, ...empty } as Launch;
  for (const slot of slots) {
    const moved = slot.group === "args" && saved.args?.length !== kernel.arguments.length;
    const entry = moved ? undefined : entryAt(saved, slot);
    if (entry && fits(entry, slot)) launch = withEntry(launch, slot, entry);
    else if (!slot.initial) launch = withEntry(launch, slot, defaultEntry(slot, launch));
  }
  return { kernel, slots, launch };
}

/** Changes the range. Each count, size and value that was the default for the old range follows. */
export function resize({ slots, launch }: Setup, range: Pick<Launch, "global" | "local">) {
  let resized: Launch = { ...launch, ...range };
  for (const slot of slots.filter(({ initial }) => !initial)) {
    const entry = { ...entryAt(launch, slot) };
    const [old, next] = [defaultEntry(slot, launch), defaultEntry(slot, resized)];
    for (const field of ["count", "size", "value", "local"] as const) {
      const follows = !entry.data && entry[field] !== undefined && `${entry[field]}` === `${old[field]}`;
      if (follows) Object.assign(entry, { [field]: next[field] });
    }
    if (entry.fill === "picture" && entry.size?.length !== 2) entry.fill = "ramp";
    resized = withEntry(resized, slot, entry);
  }
  return resized;
}

const isSizes = (sizes: unknown) => Array.isArray(sizes) && sizes.every(Number.isFinite);

function kindOf({ value, local, image, sampler }: LaunchArgument): Slot["kind"] {
  if (value !== undefined) return "value";
  if (local !== undefined) return "local";
  return sampler ? "sampler" : image ? "image" : "buffer";
}

function fits(entry: LaunchArgument, slot: Slot) {
  const { kind, scalar, lanes } = slot;
  if (kind === "unused") return true;
  if (kind !== kindOf(entry) || !isSizes(entry.size ?? [])) return false;
  if (kind === "local" || kind === "sampler") return true;
  const { type } = entry;
  if (!type || !scalars.includes(type)) return false;
  if (kind !== "value" || canStandFor(type, slot)) return true;
  return type === "u8" && [entry.value].flat().length === lanes * bytesOf(scalar);
}

const holdsPixels = ({ scalar, lanes }: Slot) => lanes === 4 && /8|f32/.test(scalar);

function defaultRange({ target }: Reflection, { workgroupSize }: Kernel, slots: Slot[], hints: Hints) {
  const isPicture = (slot: Slot) =>
    slot.kind === "image" ? dimensionsOf(slot) > 1 : target === "renderscript" && holdsPixels(slot);
  const hasPicture = slots.some((slot) => !slot.initial && isPicture(slot));
  const required = 1 + (workgroupSize?.findLastIndex((side) => side > 1) ?? 0);
  const dimensions = Math.max(hasPicture ? 2 : 1, required, hints.dimensions);
  const side = hasPicture && dimensions === 2 ? pictureSide : (sides[dimensions - 1] as number);
  const local = workgroupSize?.slice(0, dimensions);
  const global = (local ?? Array(dimensions).fill(1)).map((group) => Math.ceil(side / group) * group);
  return { global, local };
}

function dimensionsOf({ typeName }: Slot) {
  return Number(/\d/.exec(typeName)?.[0] ?? 2) + (typeName.includes("array") ? 1 : 0);
}

function defaultEntry(slot: Slot, { global, local }: Launch): LaunchArgument {
  const { scalar, lanes } = slot;
  const isOutput = slot.access === "write" || /^(out|dst|dest|result)/i.test(slot.name);
  const fill = (picture: boolean) => (isOutput ? "zeros" : picture ? "picture" : "ramp");
  switch (slot.kind) {
    case "unused":
      return { type: "u8", count: 0 };
    case "value":
      return {
        type: scalar,
        value: lanes > 1 ? Array(lanes).fill(isOpaque(slot) ? 0 : 1) : guess(slot, global),
      };
    case "local":
      return { local: product(local ?? [defaultGroup]) * (slot.elementSize ?? lanes * bytesOf(scalar)) };
    case "sampler":
      return { sampler: { addressing: "clamp-to-edge" } };
    case "image": {
      const size = Array.from({ length: dimensionsOf(slot) }, (_, i) => global[i] ?? 1);
      const normalized = isFloat(scalar);
      return {
        type: scalar[0] === "i" ? "i16" : "u8",
        size,
        image: { normalized },
        fill: fill(size.length === 2),
      };
    }
    case "buffer": {
      const picture = global.length === 2 && holdsPixels(slot);
      const type = picture && scalar === "i8" ? "u8" : scalar;
      const size = global.length > 1 ? global : undefined;
      return { type, count: product(global) * lanes, size, fill: fill(picture) };
    }
  }
}

/** An integer argument is most often the size of the data. */
function guess({ name, scalar }: Slot, [width = 1, height = 1]: number[]) {
  if (isFloat(scalar) || bytesOf(scalar) < 4) return 2;
  return /^(h$|height|rows)/i.test(name) ? height : width;
}

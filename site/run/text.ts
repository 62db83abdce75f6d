// Numbers as text, and back.

import type { Scalar } from "../compiler/launch.ts";

/** A `float` gets the fewest digits that tell it from its neighbours. */
export function numberText(value: number | bigint, type?: Scalar) {
  if (Object.is(value, -0)) return "-0";
  for (let digits = 1; digits <= 9 && (type === "f32" || type === "f16"); digits++) {
    const rounded = Number(Number(value).toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(value);
}

/** What JSON would not keep as it was typed stays a string, for the interpreter to read or refuse. */
export function parseNumbers(text: string) {
  return (text.match(/[^\s,;[\]{}]+/g) ?? []).map((word) =>
    Number.isFinite(Number(word)) && String(Number(word)) === word ? Number(word) : word,
  );
}

export function toHex(bytes: Uint8Array) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Zeros follow the digits, up to the size. */
export function fromHex(hex: string, size: number) {
  return Uint8Array.from({ length: size }, (_, i) => Number.parseInt(hex.slice(2 * i, 2 * i + 2), 16) || 0);
}

// The JS API in a browser.

import { browserHost } from "./browser.ts";
import { compilerOn } from "./compiler.ts";
import type { Compiler } from "./types.ts";

export type * from "./types.ts";

const host = browserHost();

/** Loads the compiler. It runs in a worker of its own. */
export function createCompiler(): Promise<Compiler> {
  return compilerOn(host);
}

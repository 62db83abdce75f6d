// The JS API in Node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import type { Host } from "./client.ts";
import { compilerOn } from "./compiler.ts";
import type { Compiler } from "./types.ts";

export type * from "./types.ts";

/** Gives the worker's script the two globals that it has in a browser. */
const adapter = `
  import { parentPort, workerData } from "node:worker_threads";
  globalThis.postMessage = (reply) => parentPort.postMessage(reply);
  await import(workerData);
  parentPort.on("message", (data) => globalThis.onmessage({ data }));`;

let module: Promise<WebAssembly.Module> | undefined;

const host: Host = {
  module() {
    module ??= readFile(new URL(WASM_URL, import.meta.url)).then(WebAssembly.compile);
    return module;
  },
  spawn(onReply, onCrash) {
    const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(adapter)}`), {
      workerData: new URL(WORKER_URL, import.meta.url).href,
      execArgv: [],
    });
    worker.on("message", onReply).on("error", (error) => onCrash(error.message));
    // An idle worker must not keep the process alive. During a call, the client's timer does.
    worker.unref();
    return worker;
  },
};

/** Loads the compiler. It runs in a worker thread of its own. */
export function createCompiler(): Promise<Compiler> {
  return compilerOn(host);
}

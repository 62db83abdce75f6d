import type { Host } from "./client.ts";

/** A host that fetches the WebAssembly from beside this script, reporting progress from 0 to 1. */
export function browserHost(onProgress?: (fraction: number) => void): Host {
  let module: Promise<WebAssembly.Module> | undefined;
  return {
    module() {
      module ??= download(onProgress).catch((error) => {
        module = undefined;
        throw new Error(`The compiler could not be loaded: ${error.message}`);
      });
      return module;
    },
    spawn(onReply, onCrash) {
      const worker = startWorker(new URL(WORKER_URL, import.meta.url));
      worker.onmessage = (event) => onReply(event.data);
      worker.onerror = (event) => {
        event.preventDefault();
        onCrash(event.message ?? "its script could not be loaded, or the page's policy forbids it");
      };
      return worker;
    },
  };
}

async function download(onProgress?: (fraction: number) => void) {
  const response = await fetch(new URL(WASM_URL, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length;
      onProgress?.(received / WASM_SIZE);
      controller.enqueue(chunk);
    },
  });
  // Streaming needs this content type, which not every static host sends.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers }));
}

let importer: string | undefined;

/** A worker's script must have the page's origin; one from elsewhere is imported by a script that has. */
function startWorker(url: URL) {
  if (url.origin === self.origin && url.protocol.startsWith("http")) return new Worker(url);
  importer ??= URL.createObjectURL(
    new Blob([`importScripts(${JSON.stringify(url.href)})`], { type: "text/javascript" }),
  );
  return new Worker(importer);
}

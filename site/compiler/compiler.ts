import { Client, type Host } from "./client.ts";
import type { Compiler } from "./types.ts";

/** The public API over a host's worker. */
export async function compilerOn(host: Host): Promise<Compiler> {
  await host.module();
  // The second worker starts only when a kernel is run.
  const [client, runner] = [new Client(host), new Client(host)];
  return {
    async compile(source, options = {}) {
      const request = { source, options, describe: true, ir: options.stopAtIR };
      const { steps: _steps, lines: _lines, ...result } = await client.call("compile", request);
      return result;
    },
    run: (source, launch, { signal, onProgress, ...options } = {}) =>
      runner
        .call("run", { source, options, launch }, signal, onProgress)
        .finally(() => signal?.throwIfAborted()),
    close() {
      client.stop();
      runner.stop();
    },
  };
}

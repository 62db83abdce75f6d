import { Client, type Host } from "./client.ts";
import type { Compiler } from "./types.ts";

/** The public API over a host's worker. */
export async function compilerOn(host: Host): Promise<Compiler> {
  await host.module();
  const client = new Client(host);
  return {
    async compile(source, options = {}) {
      const request = { source, options, describe: true, ir: options.stopAtIR };
      const { steps: _steps, lines: _lines, ...result } = await client.call("compile", request);
      return result;
    },
    close: () => client.stop(),
  };
}

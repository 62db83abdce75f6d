// The JS API in Node.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildRuntime, bundle, writeRuntime } from "../../site/scripts/bundle.js";
import { command, example, temporaryFolder } from "./harness.js";

test("createCompiler compiles in Node, and leaves nothing running", async (t) => {
  const folder = temporaryFolder(t);
  const outfile = join(folder, "node.mjs");
  const define = await writeRuntime(await buildRuntime(), folder);
  await bundle({ entryPoints: ["site/compiler/node.ts"], platform: "node", define, outfile });
  const compiler = await (await import(pathToFileURL(outfile))).createCompiler();

  const source = example("saxpy");
  const [vulkan, opencl, refused, lowered] = await Promise.all([
    compiler.compile(source),
    compiler.compile(Buffer.from(source), { target: "opencl" }),
    compiler.compile("\n  wrong"),
    compiler.compile(source, { passes: [], stopAtIR: true }),
  ]);
  assert.deepEqual(Object.keys(vulkan).sort(), ["assembly", "diagnostics", "reflection", "spirv", "target"]);
  assert.deepEqual(Buffer.from(vulkan.spirv), command(source));
  assert.equal(vulkan.reflection.kernels[0].name, "saxpy");
  assert.match(opencl.assembly, /OpEntryPoint Kernel/);
  assert.equal(refused.spirv, undefined);
  assert.deepEqual([refused.diagnostics[0].line, refused.diagnostics[0].column], [2, 3]);
  assert.match(lowered.ir, /%scaled = fmul float %a, %xi/);

  compiler.close();
  assert.deepEqual(await compiler.compile(source), vulkan);
});

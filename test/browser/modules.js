// Sources for tests and benchmarks.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../site/scripts/bundle.js";
import { run } from "./harness.js";

/** Where `make build/suites/darktable` unpacks the kernels. */
export const darktableFolder = "build/suites/darktable";

export function darktableNames() {
  return readdirSync(join(root, darktableFolder)).filter((name) => name.endsWith(".cl"));
}

export function darktable(name) {
  const flags = ["-target", "spir64", "-cl-std=CL1.2", "-O2", "-S", "-emit-llvm", "-w", "-o", "-"];
  return run("clang-22", [...flags, "-I", darktableFolder, join(darktableFolder, name)]).toString();
}

const repeat = (n, line) => Array.from({ length: n }, (_, i) => line(i)).join("\n");

export function kernel(body, name = "k") {
  return `define spir_kernel void @${name}(ptr addrspace(1) %out, i32 %x) {\n${body}\n  ret void\n}\n`;
}

export const triple = 'target triple = "spir64-unknown-unknown"\n';

/** A kernel of `blocks` blocks: one `if` after another. */
export function manyBlocks(blocks) {
  const branch = (i) => `  %c${i} = icmp eq i32 %x, ${i}
  br i1 %c${i}, label %then${i}, label %next${i}
then${i}:
  store i32 ${i}, ptr addrspace(1) %out, align 4
  br label %next${i}
next${i}:`;
  return triple + kernel(repeat(blocks / 2, branch));
}

/** A kernel in which each of `length` instructions uses the one before. */
export function longChain(length, name = "k") {
  const link = (i) => `  %value${i + 1} = ${i % 2 ? "mul" : "xor"} i32 %value${i}, %x ; one link of a chain`;
  const store = `  store i32 %value${length}, ptr addrspace(1) %out, align 4`;
  return kernel(`  %value0 = add i32 %x, 1\n${repeat(length, link)}\n${store}`, name);
}

/** A module of at least this many bytes. */
export function moduleOfSize(bytes) {
  const kernels = Math.ceil(bytes / longChain(1000).length);
  return triple + repeat(kernels, (i) => longChain(1000, `k${i}`));
}

/** Modules that nest something `depth` deep, by what they nest. */
export function nestings(depth) {
  const nest = (open, core, close) => open.repeat(depth) + core + close.repeat(depth);
  const store = (value) => kernel(`  store i32 ${value}, ptr addrspace(1) %out, align 4`);
  const call = (i) => `define spir_func i32 @f${i}(i32 %x) {
  %y = ${i < depth - 1 ? `call spir_func i32 @f${i + 1}(i32 %x)` : "add i32 %x, 1"}
  ret i32 %y\n}`;
  const useGlobal = kernel("  %y = load i32, ptr addrspace(2) @g\n  store i32 %y, ptr addrspace(1) %out");
  const modules = {
    arrays: `@g = addrspace(2) constant ${nest("[1 x ", "i32", "]")} zeroinitializer\n${useGlobal}`,
    "named structs": `${repeat(depth, (i) => `%t${i} = type { %t${i + 1} }`)}\n%t${depth} = type { i32 }
@g = addrspace(2) constant %t0 zeroinitializer\n${useGlobal}`,
    expressions: `@g = addrspace(2) constant i32 0
${store(nest("add (i32 ", "ptrtoint (ptr addrspace(2) @g to i32)", ", i32 1)"))}`,
    metadata: `${store(1)}!list = !{!0}\n!0 = ${nest("!{", "", "}")}\n`,
    "numbered metadata": `${store(1)}!list = !{!0}\n${repeat(depth, (i) => `!${i} = !{!${i + 1}}`)}\n!${depth} = !{}`,
    calls: `${repeat(depth, call)}
${kernel("  %y = call spir_func i32 @f0(i32 %x)\n  store i32 %y, ptr addrspace(1) %out")}`,
  };
  return Object.entries(modules).map(([name, text]) => [name, triple + text]);
}

/** A kernel that waits for a value that never comes. */
export const endless = `target triple = "spir64-unknown-unknown"

define spir_kernel void @wait(ptr addrspace(1) %flag) {
entry:
  br label %loop
loop:
  %seen = load volatile i32, ptr addrspace(1) %flag
  %set = icmp slt i32 %seen, 0
  br i1 %set, label %done, label %loop
done:
  ret void
}
`;

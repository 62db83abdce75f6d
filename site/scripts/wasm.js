// Builds the Go program, small enough for the site's budget.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { editData } from "./wasm-data.js";
import { stripTraces } from "./wasm-traces.js";

/** Inlining costs bytes, so the project's packages do without it, but for those in which it saves the most time. */
const hotPackages = ["core/asm", "core/clc/token", "core/flow", "core/ir", "spirv"];
const coldPackages = ["ll2spv/...", "github.com/hack-pad/...", "context", "fmt", "log", "reflect", "time"];

export function go(args, options) {
  return execFileSync("go", args, { stdio: ["ignore", "pipe", "inherit"], ...options })
    .toString()
    .trim();
}

export function buildWasm(root) {
  const output = join(root, "build/ll2spv.wasm");
  const flags = [
    "-trimpath",
    "-buildvcs=false",
    "-ldflags=-s -w",
    ...coldPackages.map((p) => `-gcflags=${p}=-l`),
    ...hotPackages.map((p) => `-gcflags=ll2spv/${p}=`),
  ];
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
  go(["build", ...flags, "-o", output, "./wasm"], { cwd: root, env });
  return editData(readFileSync(output), stripTraces);
}

// Builds the Go program, small enough for the site's budget.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { editData } from "./wasm-data.js";
import { stripTraces } from "./wasm-traces.js";

/** Inlining costs bytes, so the project's packages do without it, but for those in which it saves the most time. */
const hotPackages = ["core/clc/token", "core/ir", "spirv"];
const coldPackages = [
  "ll2spv/...",
  "github.com/hack-pad/...",
  "context",
  "encoding/...",
  "fmt",
  "log",
  "path",
  "reflect",
  "sort",
  "strings",
  "syscall/...",
  "time",
  "unicode",
  "unicode/utf16",
];
const tableFolders = ["passes/builtins", "passes/builtins/library", "passes/foreign/tables", "spirv/emit"];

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
  return editData(readFileSync(output), (memory) => {
    stripTraces(memory);
    for (const folder of tableFolders) blankComments(memory, join(root, folder));
  });
}

/** The tables in a folder are embedded as they are written, and their comments are only for those who read them. */
function blankComments(memory, folder) {
  for (const name of readdirSync(folder).filter((name) => name.endsWith(".txt"))) {
    const text = readFileSync(join(folder, name), "latin1");
    const blank = text.replace(/^#.*/gm, (comment) => "#".repeat(comment.length));
    memory.write(blank, memory.indexOf(text, 0, "latin1"), "latin1");
  }
}

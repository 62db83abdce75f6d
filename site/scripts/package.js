import { execFileSync } from "node:child_process";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bundle, root, writeRuntime } from "./bundle.js";

export const manifest = JSON.parse(await readFile(join(root, "package.json"), "utf8"));

const exports = {
  ".": { types: "./types/compiler/index.d.ts", node: "./site/node.js", default: "./site/ll2spv.js" },
  "./embed": { types: "./types/embed/index.d.ts", default: "./site/ll2spv-embed.js" },
  "./package.json": "./package.json",
};

/** Writes the npm package into a folder: the built site, the API for Node, and type declarations. */
export async function buildPackage(runtime, site, folder) {
  await cp(site, join(folder, "site"), { recursive: true });
  await bundle({
    entryPoints: ["site/compiler/node.ts"],
    platform: "node",
    define: await writeRuntime(runtime, join(folder, "site")),
    outfile: join(folder, exports["."].node),
  });

  const declarations = join(root, "build/types");
  const emit = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--outDir", declarations];
  execFileSync("npx", ["tsc", "-p", "site", ...emit], { cwd: root, stdio: "inherit" });
  for (const name of [
    "compiler/index",
    "compiler/types",
    "compiler/launch",
    "compiler/reflection",
    "embed/index",
  ]) {
    await cp(join(declarations, `${name}.d.ts`), join(folder, `types/${name}.d.ts`));
  }

  const { name, version, description, license, type, engines } = manifest;
  const published = { name, version, description, license, type, engines, exports };
  await writeFile(join(folder, "package.json"), `${JSON.stringify(published, null, 2)}\n`);
  await cp(join(root, "docs/javascript.md"), join(folder, "README.md"));
}

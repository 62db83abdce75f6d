import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { bundleText, root } from "./bundle.js";

const dataURL = (type, contents) => `data:${type};base64,${Buffer.from(contents).toString("base64")}`;

/** Returns the playground as one page that loads nothing. */
export async function buildSingleFile({ wasm, worker }) {
  const packed = dataURL("application/gzip", gzipSync(wasm, { level: 9 }));
  const unpacked = `(await fetch("${packed}")).body.pipeThrough(new DecompressionStream("gzip"))`;
  const script = await bundleText("site/app/main.tsx", {
    banner: { js: `const WASM_URL = URL.createObjectURL(await new Response(${unpacked}).blob());` },
    define: { WORKER_URL: JSON.stringify(dataURL("text/javascript", worker)), WASM_SIZE: `${wasm.length}` },
  });
  const style = await bundleText("site/app/app.css");
  const icon = dataURL("image/svg+xml", await readFile(join(root, "site/static/icon.svg")));
  return (await readFile(join(root, "site/static/index.html"), "utf8"))
    .replace("icon.svg", icon)
    .replace(/ *<link rel="manifest".*\n/, "")
    .replace(/<link rel="stylesheet".*/, () => `<style>${style}</style>`)
    .replace(/<script .*/, () => `<script type="module">${script}</script>`);
}

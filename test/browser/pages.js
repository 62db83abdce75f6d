// Somebody else's pages, with embeds in them.

import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "../../site/scripts/server.js";
import { example, site, temporaryFolder } from "./harness.js";
import { Playground } from "./playground.js";

export const escapeHTML = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export const script = (from = "/ll2spv/", extra = "") =>
  `<script type="module" src="${from}ll2spv-embed.js" ${extra}></script>`;

export const element = (attributes = "", source = example("saxpy")) =>
  `<ll2spv-playground ${attributes}><pre>${escapeHTML(source)}</pre></ll2spv-playground>`;

/** Serves a page, with other files and a copy of the site in /ll2spv/. */
export async function servePage(t, body, { files, headers } = {}) {
  const folder = join(temporaryFolder(t), "host");
  mkdirSync(folder);
  symlinkSync(site, join(folder, "ll2spv"));
  const page = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title><body>${body}`;
  for (const [name, text] of Object.entries({ "index.html": page, ...files })) {
    writeFileSync(join(folder, name), text);
  }
  return serveFolder(t, folder, headers);
}

export async function serveFolder(t, folder, headers) {
  const server = await serve(folder, { headers });
  t.after(server.close);
  return server;
}

/** Brings an element, or a frame's, into sight and waits for its first compile. */
export async function live(page, scope = page.locator("ll2spv-playground").first()) {
  await scope.evaluate((element) => element.scrollIntoView());
  const embed = new Playground(page, undefined, scope);
  await embed.compiled();
  return embed;
}

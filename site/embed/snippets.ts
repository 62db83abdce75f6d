// The HTML that embeds a project in another page.

import type { Project } from "../projects/format.ts";
import type { View } from "../projects/link.ts";
import { attributesOf } from "./attributes.ts";

const escapeText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

/** JSON is easier to read between single quotes. */
function attribute(name: string, value: string) {
  const quote = value.includes('"') ? "'" : '"';
  return ` ${name}=${quote}${escapeText(value).replaceAll(quote, "&#39;")}${quote}`;
}

export function elementSnippet(project: Project, view: View, site: string) {
  const attributes = attributesOf(project, view).map(([name, value]) => attribute(name, value));
  return [
    `<script type="module"${attribute("src", new URL("ll2spv-embed.js", site).href)}></script>`,
    `<ll2spv-playground${attributes.join("")}>`,
    // Markdown leaves blank lines alone in a `pre` that starts a paragraph.
    "",
    `<pre>${escapeText(project.source)}</pre>`,
    "</ll2spv-playground>",
  ].join("\n");
}

export function frameSnippet({ name }: Project, fragment: string, site: string) {
  const src = new URL(`embed.html${fragment}`, site).href;
  return `<iframe${attribute("title", name)} width="100%" height="560" frameborder="0"${attribute("src", src)}></iframe>`;
}

// A project as the attributes of an element, and back.

import { formatVersion, type Project, readProject } from "../projects/format.ts";
import type { View } from "../projects/link.ts";
import { optionsOf } from "../projects/settings.ts";

/** Leaves out what is the default. */
export function attributesOf({ settings, launch }: Project, view: View): [name: string, value: string][] {
  const { target, passes, ...rest } = optionsOf(settings);
  const options = Object.entries(rest).filter(([, value]) => value);
  return Object.entries({
    target,
    passes: passes && (passes.join(",") || "none"),
    options: options.length > 0 && JSON.stringify(Object.fromEntries(options)),
    view: (view.step || view.tab !== "spirv") && view.tab,
    step: view.step,
    launch: JSON.stringify(launch),
  }).filter((entry): entry is [string, string] => Boolean(entry[1]));
}

export async function readElement(element: HTMLElement): Promise<{ project: Project; view: View }> {
  const get = (name: string) => element.getAttribute(name) || undefined;
  const json = (name: string) => {
    try {
      return JSON.parse(get(name) ?? "null") ?? undefined;
    } catch {
      throw new Error(`Its ${name} attribute is not JSON.`);
    }
  };
  const [src, step] = [get("src"), get("step")];
  const passes = get("passes")?.match(/[^\s,]+/g);
  const project = readProject({
    ...json("options"),
    version: formatVersion,
    name: src?.match(/([^/]+)\.ll$/)?.[1] || "module",
    source: src ? await fetchText(src) : textOf(element.querySelector("pre") ?? element),
    target: get("target") ?? "auto",
    pipeline: passes?.filter((name) => name !== "none").map((name) => ({ name, enabled: true })),
    launch: json("launch"),
  });
  return { project, view: { tab: get("view") ?? (step && "pipeline"), step } };
}

async function fetchText(url: string) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: the server answered ${response.status}.`);
  return response.text();
}

/** Some highlighters end lines with `br`, and `innerText` is empty of them while the block is not shown. */
function textOf(block: Element) {
  const copy = (block.querySelector("code") ?? block).cloneNode(true) as Element;
  for (const lineBreak of copy.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return copy.textContent.replace(/^\s*\n/, "").replace(/\s*$/, "\n");
}

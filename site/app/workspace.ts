// The playground's state: which project the session shows, and saving it.

import { batch, effect, signal } from "@preact/signals";
import { browserHost } from "../compiler/browser.ts";
import { Client } from "../compiler/client.ts";
import { type Example, examples } from "../examples/index.ts";
import { Session } from "../panes/session.ts";
import type { Project } from "../projects/format.ts";
import { Library, newId } from "../projects/library.ts";
import { linkPrefix, readLink, type View } from "../projects/link.ts";
import { attempt, notify } from "./notices.tsx";

/** How much of the compiler has been fetched, from 0 to 1. */
export const progress = signal(0);
export const host = browserHost((fraction) => (progress.value = fraction));

// Each job has its own worker, so that ending a runaway compile or run never ends a save.
export const session = new Session(new Client(host), new Client(host));
export const library = new Library(new Client(host), (id, forkId, fork) => {
  notify({ text: `Another tab changed this project. Both versions are kept: this tab's is “${fork.name}”.` });
  if (current.value?.id !== id) return;
  batch(() => {
    current.value = { ...current.value, id: forkId };
    session.name.value = fork.name;
  });
});

/** What is open. An example has no id until it is edited, so browsing the gallery saves nothing. */
export const current = signal<{ id?: string; example?: Example } | undefined>(undefined);
/** Counts the documents that have been opened. Each gets a fresh editor. */
export const generation = signal(0);
/** Whether the browser has promised not to evict the storage; undefined until it is asked. */
export const persistent = signal<boolean | undefined>(undefined);
/** The projects that this tab has deleted, latest first. */
export const deleted = signal<{ project: Project; wasOpen: boolean }[]>([]);

const { project } = session;

/** The project as it was opened, which needs no saving. */
let untouched: Project | undefined;

function show(next: Project, origin: { id?: string; example?: Example }, view: View = {}) {
  batch(() => {
    session.open(next, view);
    current.value = origin;
    generation.value++;
    untouched = project.value;
  });
}

function save(id: string, next: Project) {
  library.put(id, next);
  if (persistent.peek() !== undefined) return;
  persistent.value = false;
  void navigator.storage?.persist().then((granted) => (persistent.value = granted));
}

function saveEdits() {
  const edited = project.value;
  const open = current.peek();
  if (!open || edited === untouched) return;
  const id = open.id ?? newId();
  save(id, edited);
  if (!open.id) current.value = { ...open, id };
}

/** Saves a project under a new id, without opening it. */
export function add(next: Project) {
  const id = newId();
  save(id, next);
  return id;
}

export function create(next: Project, view?: View) {
  show(next, { id: add(next) }, view);
}

export function openExample(example: Example) {
  const { title, source, target, launch, view, line } = example;
  show({ name: title, source, settings: { target }, launch }, { example }, view);
  if (line) session.link.value = { line, from: "source" };
}

/** Opens the project with this id, or else the one used last. */
export function openProject(id?: string) {
  return attempt("The project could not be opened.", async () => {
    const found = await library.open(id);
    if (found) show(found.project, { id: found.id });
    else if (id) throw new Error("It is no longer there.");
  });
}

export async function remove(id: string) {
  const project = await library.get(id);
  const wasOpen = current.value?.id === id;
  if (wasOpen) openExample(examples[0]);
  await library.delete(id);
  deleted.value = [{ project, wasOpen }, ...deleted.value];
}

/** Brings back the project that was deleted last. */
export function undoRemove() {
  const [last, ...earlier] = deleted.value;
  deleted.value = earlier;
  if (last) (last.wasOpen ? create : add)(last.project);
}

async function openLink() {
  if (!location.hash.startsWith(linkPrefix)) return;
  await attempt("The link could not be opened.", async () => {
    const { project, view } = await readLink(location.hash);
    // The link becomes a project; a reload must bring back its edits, not the link.
    history.replaceState(null, "", location.pathname + location.search);
    create(project, view);
  });
}

/** Notes what is open: in this tab's history for a reload and for Back, and in storage for a new tab. */
function remember() {
  const open = current.value;
  if (open) history.replaceState({ id: open.id, example: open.example?.title }, "");
  if (open?.id) library.markUsed(open.id);
}

async function recall() {
  const { id, example: title } = history.state ?? {};
  const example = examples.find((example) => example.title === title);
  if (id && id !== current.value?.id) await openProject(id);
  if (!id && example) openExample(example);
}

export async function start() {
  effect(saveEdits);
  effect(remember);
  addEventListener("hashchange", openLink);
  addEventListener("focus", remember);
  addEventListener("popstate", recall);
  addEventListener("beforeunload", (event) => library.unsaved.value && event.preventDefault());
  await openLink();
  if (!current.value) await recall();
  if (!current.value) await openProject();
  if (!current.value) openExample(examples[0]);
  session.start();
}

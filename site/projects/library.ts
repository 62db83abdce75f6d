import { signal } from "@preact/signals";
import type { Client } from "../compiler/client.ts";
import type { ProjectSummary } from "../compiler/protocol.ts";
import { messageOf } from "../views/format.ts";
import { type Project, readProject, writeProject } from "./format.ts";

export function newId() {
  return crypto.getRandomValues(new BigUint64Array(2)).join("-");
}

/** What IndexedDB's errors mean to a person, by their names. */
const explanations: Record<string, string> = {
  QuotaExceededError: "This browser's storage is full.",
  NotSupportedError: "This browser offers no storage here.",
  SecurityError: "This browser blocks storage for this page.",
  TimeoutError: "Storage does not answer. Close the playground's other tabs.",
  VersionError: "A newer version of the playground has upgraded the storage. Export, then reload.",
};

/** The projects. One that is not yet saved, or cannot be, waits in memory and is otherwise like the rest. */
export class Library {
  /** Whether any edit is not yet in a completed transaction. */
  readonly unsaved = signal(false);
  /** Why storage last failed, until a write succeeds. */
  readonly failure = signal<string | undefined>(undefined);
  /** Changes whenever the list may have. */
  readonly edition = signal(0);

  readonly #client: Client;
  readonly #onFork: (id: string, forkId: string, fork: Project) => void;
  readonly #waiting = new Map<string, Project>();
  /** For each project, the stored revision that this tab's text descends from. */
  readonly #revisions = new Map<string, string>();
  #writing?: Promise<void>;

  /** `onFork` hears that another tab changed a project first, so this tab's version became a new one. */
  constructor(client: Client, onFork: (id: string, forkId: string, fork: Project) => void) {
    this.#client = client;
    this.#onFork = onFork;
  }

  /** The projects whose name or source contains the query, newest first. */
  async list(query = ""): Promise<ProjectSummary[]> {
    const stored = (await this.#read(this.#client.call("listProjects", { query }))) ?? [];
    const waiting = [...this.#waiting]
      .filter(([, { name, source }]) => `${name}\n${source}`.toLowerCase().includes(query.toLowerCase()))
      .map(([id, { name, settings }]) => ({ id, name, target: settings.target, modified: Date.now() }));
    const saved = stored.filter(({ id }) => !this.#waiting.has(id));
    return [...waiting, ...saved.sort((a, b) => b.modified - a.modified)];
  }

  async get(id: string) {
    const found = await this.#load(id);
    if (!found) throw new Error("It is no longer there.");
    return found.project;
  }

  /** Gets a project to edit it: the one with this id, or else the one used last. */
  async open(id?: string) {
    await this.#writing;
    const found = await this.#load(id);
    if (found?.revision) this.#revisions.set(found.id, found.revision);
    return found;
  }

  markUsed(id: string) {
    void this.#read(this.#client.call("markUsed", { id }));
  }

  put(id: string, project: Project) {
    this.#waiting.set(id, project);
    this.unsaved.value = true;
    void this.flush();
  }

  async delete(id: string) {
    this.#waiting.delete(id);
    await this.#writing;
    await this.#read(this.#client.call("deleteProject", { id }));
    this.edition.value++;
    await this.flush();
  }

  /** Writes what is waiting. It never rejects: `unsaved` and `failure` tell how it went. */
  flush() {
    this.#writing ??= this.#writeAll();
    return this.#writing;
  }

  async #writeAll() {
    // Lets `flush` note this promise before it can end.
    await Promise.resolve();
    const errors: unknown[] = [];
    // A project that is edited during its write goes to the back of the map, and comes round again.
    // One that fails, perhaps for its size, stays where it is and does not hold up the others.
    for (const [id, project] of this.#waiting)
      await this.#write(id, project).catch((error) => errors.push(error));
    if (errors.length > 0) this.#fail(errors[0]);
    this.#writing = undefined;
    this.unsaved.value = this.#waiting.size > 0;
    this.edition.value++;
  }

  async #write(id: string, project: Project) {
    const record = { ...writeProject(project), id, revision: newId(), modified: Date.now() };
    const written = await this.#client.call("saveProject", { record, replaces: this.#revisions.get(id) });
    this.failure.value = undefined;
    if (written) this.#revisions.set(id, record.revision);

    const latest = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (latest && !written) this.#fork(id, latest);
    else if (latest && latest !== project) this.#waiting.set(id, latest);
  }

  #fork(id: string, project: Project) {
    const forkId = newId();
    const fork = { ...project, name: `${project.name} (other version)` };
    this.#waiting.set(forkId, fork);
    this.#onFork(id, forkId, fork);
  }

  async #load(id?: string): Promise<{ id: string; project: Project; revision?: string } | undefined> {
    const waiting = id && this.#waiting.get(id);
    if (waiting) return { id, project: waiting };
    const record = await this.#read(this.#client.call("loadProject", { id }));
    return record && { id: record.id, revision: record.revision, project: readProject(record) };
  }

  /** Failing storage reads as empty, so that the playground goes on. */
  #read<T>(call: Promise<T>) {
    return call.catch((error) => void this.#fail(error));
  }

  #fail(error: unknown) {
    const message = messageOf(error);
    const name = Object.keys(explanations).find((name) => message.includes(name));
    this.failure.value = explanations[name ?? ""] ?? `Storage failed: ${message}`;
  }
}

import { batch, computed, effect, type Signal, signal } from "@preact/signals";
import type { Client } from "../compiler/client.ts";
import type { Compilation, Job } from "../compiler/protocol.ts";
import type { Project } from "../projects/format.ts";
import type { View } from "../projects/link.ts";
import { optionsOf, type Settings } from "../projects/settings.ts";
import type { Place } from "../views/editor.tsx";
import { messageOf } from "../views/format.ts";
import { Runner } from "./runner.ts";

/** A compilation and what it was made from, which is unknown for a SPIR-V file that was opened. */
export interface Output extends Compilation {
  job?: Job;
  settings?: Settings;
}

/** A SPIR-V file that was opened. Its launch is its own, and leaves the project's alone. */
interface OpenedFile extends Output {
  name: string;
  launch: Signal<object | undefined>;
}

export function errorsOf(compilation?: Compilation) {
  return compilation?.diagnostics.filter(({ severity }) => severity === "error") ?? [];
}

/** A large source waits for a pause in typing, because showing its output takes a frame or more. */
const delayFor = (source: string) => Math.min(300, source.length / 1000);

/** One source, compiled whenever it changes, and what the panes show of it. It stores nothing. */
export class Session {
  readonly name = signal("module");
  readonly source = signal("");
  readonly settings = signal<Settings>({ target: "auto" });
  /** The launch file that runs the kernel. */
  readonly launch = signal<object | undefined>(undefined);
  /** The launches of the kernels that were chosen before, by name. */
  readonly earlierLaunches = new Map<string, object>();

  readonly tab = signal("spirv");
  /** The key of the step that the pipeline and the graph show. */
  readonly step = signal<string | undefined>(undefined);
  /** The function that they show, or "" for their default. */
  readonly function = signal("");
  /** The source line whose SPIR-V is lit, and the side whose cursor chose it. */
  readonly link = signal<{ line: number; from: "source" | "output" } | undefined>(undefined);
  /** Set it to move the editor's cursor. */
  readonly cursor = signal<Place | undefined>(undefined);

  readonly job = computed(() => ({ source: this.source.value, options: optionsOf(this.settings.value) }));
  /** The latest compilation, which lags behind `job` while `busy`. */
  readonly compiled = signal<Output | undefined>(undefined);
  readonly busy = computed(() => this.compiled.value?.job !== this.job.value);
  /** A SPIR-V file that is shown in place of the compilation, until the next compile. */
  readonly opened = signal<OpenedFile | undefined>(undefined);
  readonly output = computed<Output | undefined>(() => this.opened.value ?? this.compiled.value);

  readonly project = computed<Project>(() => ({
    name: this.name.value,
    source: this.source.value,
    settings: this.settings.value,
    launch: this.launch.value,
  }));
  readonly view = computed<View>(() => ({ tab: this.tab.value, step: this.step.value }));
  readonly runner: Runner;

  /** Kernels run in a worker of their own, so that compiling goes on meanwhile. */
  constructor(
    readonly client: Client,
    runClient: Client,
  ) {
    this.runner = new Runner(runClient);
  }

  /** Shows another project, and nothing more of the last. */
  open({ name, source, settings, launch }: Project, view: View = {}) {
    batch(() => {
      this.name.value = name;
      // As the editor has it.
      this.source.value = source.replaceAll("\r\n", "\n");
      this.settings.value = { ...settings };
      this.launch.value = launch;
      this.earlierLaunches.clear();
      this.tab.value = view.tab ?? "spirv";
      this.step.value = view.step;
      this.function.value = "";
      this.link.value = this.cursor.value = this.compiled.value = undefined;
      this.runner.clear();
    });
    return this;
  }

  showFile(name: string, compilation: Compilation) {
    batch(() => {
      this.opened.value = { ...compilation, name, launch: signal(undefined) };
      this.tab.value = "spirv";
      this.runner.clear();
    });
  }

  closeFile() {
    if (this.opened.peek()) this.runner.clear();
    this.opened.value = undefined;
  }

  /** Compiles now and after every change, until the function that it returns is called. */
  start(): () => void {
    return effect(() => {
      const job = this.job.value;
      const controller = new AbortController();
      const timer = setTimeout(() => this.#compile(job, controller.signal), delayFor(job.source));
      this.closeFile();
      return () => {
        clearTimeout(timer);
        controller.abort();
      };
    });
  }

  configure(change: Partial<Settings>) {
    this.settings.value = { ...this.settings.value, ...change };
  }

  resetPipeline(change?: Partial<Settings>) {
    this.configure({ ...change, pipeline: undefined, stopAtIR: undefined });
  }

  /** Calls the worker with the current job, so that what it gives is never of an older source. */
  compile(outputs: { describe?: boolean; ir?: boolean }) {
    return this.client.call("compile", { ...this.job.value, ...outputs });
  }

  async #compile(job: Job, signal: AbortSignal) {
    let compilation: Compilation = { diagnostics: [], steps: [] };
    try {
      const request = { ...job, describe: true, ir: job.options.stopAtIR };
      if (job.source.length > 0) compilation = await this.client.call("compile", request, signal);
    } catch (error) {
      compilation.diagnostics = [{ severity: "error", message: messageOf(error), line: 0, column: 0 }];
    }
    if (!signal.aborted) this.compiled.value = { ...compilation, job, settings: this.settings.value };
  }
}

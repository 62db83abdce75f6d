import type { Message, Methods, Reply } from "./protocol.ts";

/** What differs between a browser and Node. */
export interface Host {
  /** Compiles the WebAssembly once, however often it is called. */
  module(): Promise<WebAssembly.Module>;
  spawn(onReply: (reply: Reply) => void, onCrash: (reason: string) => void): Thread;
}

export interface Thread {
  postMessage(message: Message): void;
  terminate(): void;
}

const timeLimitSeconds = 60;
/** WebAssembly memory never shrinks, so a worker that has grown past this is replaced. */
const memoryLimit = 512 << 20;
/** How long an abandoned call may go on. Most end by then, and the worker stays warm. */
const graceMilliseconds = 500;

/** Calls the Go program in a worker, which it replaces after a crash, a timeout or much growth. */
export class Client {
  /** The size of the worker's memory after the last call, in bytes. */
  memory = 0;
  readonly #host: Host;
  #thread?: Thread;
  #life = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  #running?: { hear(reply: Reply): void; reject(error: Error): void };

  constructor(host: Host) {
    this.#host = host;
  }

  /**
   * Calls run one at a time, in order. An aborted one is skipped, or soon stopped. The time limit counts
   * from the last report of progress.
   */
  call<M extends keyof Methods>(
    method: M,
    request: Parameters<Methods[M]>[0],
    signal?: AbortSignal,
    onProgress?: (fraction: number) => void,
  ) {
    const life = this.#life.signal;
    const result = this.#queue.then(async () => {
      const module = await this.#host.module();
      life.throwIfAborted();
      signal?.throwIfAborted();
      return this.#send(module, { method, request }, signal, onProgress);
    });
    this.#queue = result.catch(() => {});
    return result as Promise<ReturnType<Methods[M]>>;
  }

  /** Ends the worker and fails every call that is not yet answered. The next call starts another. */
  close() {
    this.#life.abort(new Error("The worker was stopped."));
    this.#life = new AbortController();
    this.#stop();
  }

  #stop(reason = "was stopped") {
    this.#thread?.terminate();
    this.#thread = undefined;
    this.#running?.reject(new Error(`The worker ${reason}.`));
  }

  async #send(
    module: WebAssembly.Module,
    message: Message,
    signal?: AbortSignal,
    onProgress?: (fraction: number) => void,
  ) {
    const stopAfter = (delay: number, reason?: string) => setTimeout(() => this.#stop(reason), delay);
    const limit = () => stopAfter(timeLimitSeconds * 1000, `did not finish in ${timeLimitSeconds} seconds`);
    const timers = [limit()];
    const abandon = () => timers.push(stopAfter(graceMilliseconds));
    signal?.addEventListener("abort", abandon);
    try {
      const reply = await new Promise<Reply>((resolve, reject) => {
        const hear = (reply: Reply) => {
          if (reply.progress === undefined) return resolve(reply);
          clearTimeout(timers[0]);
          timers[0] = limit();
          onProgress?.(reply.progress);
        };
        this.#running = { hear, reject };
        this.#thread ??= this.#start(module);
        this.#thread.postMessage(message);
      });
      this.memory = reply.memory;
      if (reply.memory > memoryLimit) this.#stop();
      if (reply.error) throw new Error(reply.error);
      return reply.result;
    } finally {
      timers.forEach(clearTimeout);
      signal?.removeEventListener("abort", abandon);
    }
  }

  #start(module: WebAssembly.Module) {
    const thread: Thread = this.#host.spawn(
      (reply) => thread === this.#thread && this.#running?.hear(reply),
      (reason) => thread === this.#thread && this.#stop(`crashed: ${reason}`),
    );
    thread.postMessage({ module });
    return thread;
  }
}

import { useEffect, useState } from "preact/hooks";
import { messageOf } from "./format.ts";

/** The answer to a slow question, asked again when an input changes. The last one stays meanwhile. */
export function useAnswer<T>(ask: (signal: AbortSignal) => Promise<T> | undefined, inputs: unknown[]) {
  const [answer, setAnswer] = useState<{ value?: T; error?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const settle = (next: typeof answer) => controller.signal.aborted || setAnswer(next);
    Promise.resolve(ask(controller.signal)).then(
      (value) => settle({ value }),
      (error) => settle({ error: messageOf(error) }),
    );
    return () => controller.abort();
  }, inputs);
  return answer;
}

import type { Pass, Step } from "../compiler/protocol.ts";
import type { Stage } from "../projects/settings.ts";
import { useAnswer } from "../views/answer.ts";
import type { Session } from "./session.ts";

/** A line of the pipeline: `read`, a pass or `emit`, and what came of it. */
export interface Row extends Stage {
  /** The name, numbered from a pass's second appearance on. */
  key: string;
  description: string;
  /** Absent if the step was switched off, failed or was not reached. */
  result?: Step & { growth: number; changed: boolean };
  failed: boolean;
  /** The snapshots on either side. They are the same one if the step did not finish or leaves no IR. */
  before: number;
  after: number;
}

const ends: Pass[] = [
  { name: "read", description: "Parses and verifies the source, and upgrades old syntax" },
  { name: "emit", description: "Writes the lowered IR as SPIR-V" },
];

/** The pipeline of the latest compile, joined with its steps. Asking makes the worker take snapshots. */
export function useSteps(session: Session) {
  const output = session.compiled.value;
  const { client } = session;
  const { value, error } = useAnswer(
    async (signal) => {
      if (!output?.job || !output.settings) return undefined;
      const { job, steps, settings } = output;
      const { all, pipeline } = await client.call(
        "passes",
        { target: output.target ?? settings.target },
        signal,
      );
      const changes = steps.length > 0 ? await client.call("changes", job, signal) : [];
      const stages = settings.pipeline ?? pipeline.map(({ name }) => ({ name, enabled: true }));
      const line = [
        { name: "read", enabled: true },
        ...stages,
        { name: "emit", enabled: !settings.stopAtIR },
      ];
      return { job, settings, stages, passes: all, rows: join(line, [...ends, ...all], steps, changes) };
    },
    [output],
  );
  return { steps: value, error };
}

function join(stages: Stage[], passes: Pass[], steps: Step[], changes: boolean[]): Row[] {
  const seen = new Map<string, number>();
  const lastSnapshot = Math.min(changes.length, steps.length) - 1;
  let next = 0;
  return stages.map(({ name, enabled }) => {
    const appearance = (seen.get(name) ?? 0) + 1;
    seen.set(name, appearance);
    const index = enabled ? next++ : next;
    const step = enabled ? steps[index] : undefined;
    const sizeBefore = steps[index - 1]?.instructions ?? 0;
    return {
      name,
      enabled,
      key: appearance > 1 ? `${name} ${appearance}` : name,
      description: passes.find((pass) => pass.name === name)?.description ?? "There is no such pass",
      result: step && { ...step, growth: step.instructions - sizeBefore, changed: changes[index] ?? true },
      failed: enabled && index === steps.length,
      before: Math.min(Math.max(index - 1, 0), lastSnapshot),
      after: Math.min(next - 1, lastSnapshot),
    };
  });
}

import { useMemo, useState } from "preact/hooks";
import type { Job } from "../compiler/protocol.ts";
import type { Stage } from "../projects/settings.ts";
import { useAnswer } from "../views/answer.ts";
import { Empty, IconButton, Select, Split, Switch } from "../views/controls.tsx";
import { Diff } from "../views/diff.tsx";
import { functionsOf, withoutMetadata } from "./listing.ts";
import type { Session } from "./session.ts";
import { StepList } from "./step-list.tsx";
import { type Row, useSteps } from "./steps.ts";

/** The passes, the means to rearrange them, and what the chosen one did. */
export function PipelinePane({ session }: { session: Session }) {
  const { steps, error } = useSteps(session);
  if (!steps) return <Empty>{error}</Empty>;
  const { rows, stages, passes, job } = steps;
  const chosen =
    rows.find(({ key }) => key === session.step.value) ??
    rows.find(({ failed }) => failed) ??
    rows.find(({ result }, i) => i > 0 && result?.changed) ??
    (rows[0] as Row);

  // The first row is `read` and the last `emit`; the stages lie between.
  const at = rows.indexOf(chosen) - 1;
  const stage = stages[at];
  const setStages = (pipeline: Stage[], stopAtIR = session.settings.value.stopAtIR) => {
    // Until the list shows the last edit, its positions mean other passes.
    if (steps.settings !== session.settings.value) return;
    session.step.value = chosen.key;
    session.configure({ pipeline, stopAtIR });
  };
  const toggle = (row: Row, enabled: boolean) => {
    if (row === rows.at(-1)) session.configure({ stopAtIR: !enabled });
    else setStages(stages.with(rows.indexOf(row) - 1, { name: row.name, enabled }));
  };
  const move = (by: number) => stage && setStages(stages.toSpliced(at, 1).toSpliced(at + by, 0, stage));
  const runAlone = () =>
    setStages(
      stages.map(({ name }, i) => ({ name, enabled: i === at })),
      true,
    );
  const add = (name: string) => setStages(stages.toSpliced(at + 1, 0, { name, enabled: true }));
  const { pipeline, stopAtIR } = session.settings.value;

  return (
    <Split label="Resize the list of passes" percent={36}>
      <div class="stack">
        <div class="bar">
          <IconButton icon="up" label="Move up" disabled={!stage || at === 0} onClick={() => move(-1)} />
          <IconButton
            icon="down"
            label="Move down"
            disabled={!stage || !stages[at + 1]}
            onClick={() => move(1)}
          />
          <button type="button" disabled={!stage} onClick={runAlone}>
            Run alone
          </button>
          <span class="grow" />
          <button type="button" disabled={!pipeline && !stopAtIR} onClick={() => session.resetPipeline()}>
            Reset
          </button>
        </div>
        <StepList
          rows={rows}
          chosen={chosen}
          onChoose={({ key }) => (session.step.value = key)}
          onToggle={toggle}
        />
        <div class="bar footnote">
          <Select
            label="Add a pass after the chosen one"
            value=""
            options={[["", "Add a pass…"], ...passes.map(({ name }) => [name, name] as const)]}
            onChange={add}
          />
        </div>
      </div>
      <StepDiff session={session} job={job} row={chosen} />
    </Split>
  );
}

function StepDiff({ session, job, row }: { session: Session; job: Job; row: Row }) {
  const [metadata, setMetadata] = useState(false);
  const { value: texts, error } = useAnswer(
    async (signal) => {
      if (row.after < 0) return undefined;
      const fetch = (step: number) => session.client.call("snapshot", { ...job, step }, signal);
      const after = await fetch(row.after);
      return [row.before === row.after ? after : await fetch(row.before), after];
    },
    [job, row.before, row.after],
  );

  const functions = useMemo(() => texts?.map(functionsOf) ?? [], [texts]);
  const names = [...new Set(functions.flatMap((byName) => [...byName.keys()]))];
  const only = names.includes(session.function.value) ? session.function.value : "";
  const [before, after] = useMemo(() => {
    const chosen = only ? functions.map((byName) => byName.get(only) ?? "") : (texts ?? []);
    return metadata ? chosen : chosen.map(withoutMetadata);
  }, [texts, only, metadata]);

  return (
    <div class="stack">
      <div class="bar">
        <Select
          label="Function"
          value={only}
          options={[["", "All functions"], ...names.map((name) => [name, `@${name}`] as const)]}
          onChange={(name) => (session.function.value = name)}
        />
        <span class="grow" />
        <Switch label="Metadata" checked={metadata} onChange={setMetadata} />
      </div>
      <p class="caption">
        <strong>{row.name}</strong> {row.description}. <em>{remarkOn(row)}</em>
      </p>
      {before === undefined || after === undefined ? (
        <Empty>{error}</Empty>
      ) : (
        <Diff before={before} after={after} />
      )}
    </div>
  );
}

function remarkOn({ name, enabled, failed, result, after }: Row) {
  if (failed) return after < 0 ? "It failed." : "It failed on the IR below.";
  if (!enabled) return "It is switched off.";
  if (!result) return "It was not reached.";
  if (name === "emit") return "This is its input.";
  return result.changed ? "" : "It changed nothing.";
}

import { useState } from "preact/hooks";
import { useAnswer } from "../views/answer.ts";
import { Empty, Select, Switch } from "../views/controls.tsx";
import { count } from "../views/format.ts";
import { Graph } from "../views/graph.tsx";
import type { Session } from "./session.ts";
import { useSteps } from "./steps.ts";

/** The control flow of any function after any step. */
export function GraphPane({ session }: { session: Session }) {
  const [detailed, setDetailed] = useState(true);
  const { steps, error: stepsError } = useSteps(session);
  const rows = steps?.rows.filter(({ name, result }) => result && name !== "emit") ?? [];
  const row = rows.find(({ key }) => key === session.step.value) ?? rows.at(-1);
  const name = session.function.value;
  const { value: graph, error = stepsError } = useAnswer(
    (signal) =>
      steps && row && session.client.call("graph", { ...steps.job, step: row.after, function: name }, signal),
    [steps, row, name],
  );
  if (steps && !row) return <Empty>No graph: the source could not be read.</Empty>;
  if (!graph || !row) return <Empty>{error}</Empty>;

  return (
    <div class="stack">
      <div class="bar">
        <Select
          label="Function"
          value={graph.function}
          options={graph.functions.map((name) => [name, `@${name}`])}
          onChange={(name) => (session.function.value = name)}
        />
        <Select
          label="Step"
          value={row.key}
          options={rows.map(({ key }) => [key, `after ${key}`])}
          onChange={(key) => (session.step.value = key)}
        />
        <span class="grow" />
        <Switch label="Instructions" checked={detailed} onChange={setDetailed} />
      </div>
      {graph.blocks.length > 0 ? (
        <Graph name={graph.function} blocks={graph.blocks} detailed={detailed} />
      ) : (
        <Empty>
          {graph.blockCount > 0
            ? `This function has ${count(graph.blockCount, "block")}: too large to draw.`
            : "The module defines no function."}
        </Empty>
      )}
    </div>
  );
}

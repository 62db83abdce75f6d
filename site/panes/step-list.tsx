import { useLayoutEffect, useRef } from "preact/hooks";
import { count, duration } from "../views/format.ts";
import type { Row } from "./steps.ts";

interface Props {
  rows: Row[];
  chosen: Row;
  onChoose(row: Row): void;
  onToggle(row: Row, enabled: boolean): void;
}

/** The steps of a pipeline. It is one stop for the Tab key; arrow keys move within it. */
export function StepList({ rows, chosen, onChoose, onToggle }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const at = rows.indexOf(chosen);

  const step = (event: KeyboardEvent) => {
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[event.key] ?? -1;
    if (!rows[to]) return;
    event.preventDefault();
    onChoose(rows[to]);
    list.current?.querySelectorAll("button")[to]?.focus();
  };

  // Only the list scrolls; scrollIntoView would move a host's page too.
  useLayoutEffect(() => {
    const item = list.current?.children[at] as HTMLElement;
    list.current?.scrollTo({ top: item.offsetTop - list.current.clientHeight / 2 });
  }, []);

  return (
    <ol class="steps" aria-label="Passes" ref={list} onKeyDown={step}>
      {rows.map((row, i) => (
        <li key={row.key} class={row.failed ? "failed" : row.result?.changed ? "changed" : "idle"}>
          <input
            type="checkbox"
            aria-label={`Run ${row.key}`}
            tabIndex={row === chosen ? 0 : -1}
            checked={row.enabled}
            disabled={i === 0}
            onChange={() => onToggle(row, !row.enabled)}
          />
          <button
            type="button"
            title={row.description}
            tabIndex={row === chosen ? 0 : -1}
            aria-current={row === chosen ? "step" : undefined}
            onClick={() => onChoose(row)}
          >
            <span class="name grow clip">{row.name}</span>
            {row.failed && "failed"}
            {row.result && <Figures {...row.result} first={i === 0} />}
          </button>
        </li>
      ))}
    </ol>
  );
}

function Figures({
  instructions,
  growth,
  milliseconds,
  first,
}: NonNullable<Row["result"]> & { first: boolean }) {
  const change = growth > 0 ? `+${growth}` : `−${-growth}`;
  return (
    <>
      <span class="figure" title={count(instructions, "instruction")}>
        {first ? instructions : growth !== 0 && change}
      </span>
      <span class="figure time">{duration(milliseconds)}</span>
    </>
  );
}

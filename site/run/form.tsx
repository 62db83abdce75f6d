// The fields of a launch.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Launch, LaunchArgument, Scalar } from "../compiler/launch.ts";
import { bytesOf } from "../compiler/numbers.ts";
import { Select, Switch } from "../views/controls.tsx";
import { count, messageOf } from "../views/format.ts";
import { resize, type Setup } from "./defaults.ts";
import { readData } from "./files.ts";
import { canStandFor, entryAt, isFloat, type Slot, scalars, withEntry } from "./slots.ts";
import { parseNumbers } from "./text.ts";

const options = <T extends string>(names: readonly T[]) => names.map((name) => [name, name] as const);
const parseSizes = (text: string) => text.match(/\d+/g)?.map(Number);

export function LaunchForm({ setup, onChange }: { setup: Setup; onChange(launch: Launch): void }) {
  const { slots, launch } = setup;
  const { global, local } = launch;
  const setGlobal = (next = global) => {
    const divides =
      local?.length === next.length && local.every((side, i) => (next[i] as number) % side === 0);
    return resize(setup, { global: next, local: divides ? local : undefined });
  };
  return (
    <div class="launch">
      <Row name="Range">
        <Field
          label="global"
          text={global.join(" × ")}
          onText={(text) => onChange(setGlobal(parseSizes(text)))}
        />
        <Field
          label="local"
          text={local?.join(" × ")}
          placeholder="auto"
          onText={(text) => onChange(resize(setup, { global, local: parseSizes(text) }))}
        />
        <Switch
          label="Find races"
          checked={launch.races !== false}
          onChange={(races) => onChange({ ...launch, races })}
        />
      </Row>
      {slots.map((slot) => {
        const Fields = fieldsByKind[slot.kind];
        const change = (entry: LaunchArgument, range?: number[]) =>
          onChange(withEntry(range?.length === global.length ? setGlobal(range) : launch, slot, entry));
        return (
          <Row key={`${slot.group}.${slot.key}`} name={slot.name} type={slot.typeName}>
            <Fields slot={slot} entry={entryAt(launch, slot) ?? slot.initial ?? {}} onChange={change} />
          </Row>
        );
      })}
    </div>
  );
}

function Row({ name, type, children }: { name: string; type?: string; children: ComponentChildren }) {
  return (
    <fieldset aria-label={name}>
      <span class="clip" title={type}>
        <strong>{name}</strong> <span class="muted">{type}</span>
      </span>
      <div>{children}</div>
    </fieldset>
  );
}

/** Reports its text once that is complete: on Enter, or when the focus leaves. */
function Field(props: { label: string; text?: unknown; placeholder?: string; onText(text: string): void }) {
  const [draft, setDraft] = useState<string>();
  const text = [props.text ?? []].flat().join(", ");
  return (
    <label class={`field ${props.label}`}>
      {props.label}
      <input
        value={draft ?? text}
        placeholder={props.placeholder}
        spellcheck={false}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => {
          props.onText(event.currentTarget.value);
          setDraft(undefined);
        }}
      />
    </label>
  );
}

interface Props {
  slot: Slot;
  entry: LaunchArgument;
  /** A picture brings its own range. */
  onChange(entry: LaunchArgument, range?: number[]): void;
}

function NumberField({
  entry,
  onChange,
  field,
  absent,
}: Props & { field: keyof LaunchArgument; absent?: number }) {
  const set = (text: string) => onChange({ ...entry, [field]: parseNumbers(text)[0] });
  return <Field label={field} text={entry[field]} placeholder={absent?.toString()} onText={set} />;
}

const addressings = ["none", "clamp-to-edge", "clamp", "repeat", "mirrored-repeat"] as const;

const fieldsByKind: Record<Slot["kind"], (props: Props) => ComponentChildren> = {
  buffer: DataFields,
  image: DataFields,
  unused: () => <span class="muted">Not used</span>,
  value({ slot, entry, onChange }) {
    const types = scalars.filter((type) => type === entry.type || canStandFor(type, slot));
    return (
      <>
        {types.length > 1 && (
          <Select
            label="Type"
            value={entry.type ?? slot.scalar}
            options={options(types)}
            onChange={(type) => onChange({ ...entry, type })}
          />
        )}
        <Field
          label="value"
          text={entry.value}
          onText={(text) => onChange({ ...entry, value: parseNumbers(text) })}
        />
      </>
    );
  },
  local: ({ entry, onChange }) => (
    <Field label="bytes" text={entry.local} onText={(text) => onChange({ local: parseSizes(text)?.[0] })} />
  ),
  sampler({ entry: { sampler = {} }, onChange }) {
    const set = (change: typeof sampler) => onChange({ sampler: { ...sampler, ...change } });
    const { addressing = "none", filter = "nearest", normalized } = sampler;
    return (
      <>
        <Select
          label="Addressing"
          value={addressing}
          options={options(addressings)}
          onChange={(addressing) => set({ addressing })}
        />
        <Select
          label="Filter"
          value={filter}
          options={options(["nearest", "linear"] as const)}
          onChange={(filter) => set({ filter })}
        />
        <Switch label="Normalized" checked={normalized} onChange={(normalized) => set({ normalized })} />
      </>
    );
  },
};

const contentNames = {
  zeros: "Zeros",
  ramp: "Ramp",
  random: "Random",
  picture: "Test card",
  values: "Values",
  data: "File",
};
type Contents = keyof typeof contentNames;

function DataFields(props: Props) {
  const { slot, entry, onChange } = props;
  const { type = slot.scalar, size, image, values, data } = entry;
  const contents = data !== undefined ? "data" : values ? "values" : (entry.fill ?? "zeros");
  const offered = Object.entries(contentNames).filter(([name]) => name !== "picture" || size?.length === 2);
  const setContents = (next: Contents) => {
    const length = entry.count ?? values?.length ?? Math.ceil((data?.length ?? 0) / 2 / bytesOf(type));
    const shape = { type, size, image, count: image ? undefined : length };
    const empty = next === "values" ? { values: [] } : next === "data" ? { data: "" } : { fill: next };
    onChange({ ...shape, ...empty });
  };
  const setType = (type: Scalar) => {
    const normalized = isFloat(slot.scalar) && /^[iu](8|16)/.test(type);
    onChange({ ...entry, type, image: image && { ...image, normalized } });
  };
  const setValues = (text: string) => {
    const values = parseNumbers(text);
    onChange({ ...entry, values, count: entry.count && Math.max(entry.count, values.length) });
  };
  return (
    <>
      <Select label="Type" value={type} options={options(scalars)} onChange={setType} />
      <Select
        label="Contents"
        value={contents}
        options={offered as [Contents, string][]}
        onChange={setContents}
      />
      {image ? (
        <Field
          label="size"
          text={size?.join(" × ")}
          onText={(text) => onChange({ ...entry, size: parseSizes(text) })}
        />
      ) : (
        <NumberField {...props} field="count" />
      )}
      {(contents === "ramp" || contents === "random") && <NumberField {...props} field="min" absent={0} />}
      {contents === "ramp" && <NumberField {...props} field="step" absent={1} />}
      {contents === "random" && <NumberField {...props} field="max" absent={isFloat(type) ? 1 : 100} />}
      {contents === "random" && <NumberField {...props} field="seed" absent={0} />}
      {contents === "values" && (
        <Field label="values" text={values} placeholder="1, 2, 3" onText={setValues} />
      )}
      {contents === "data" && <FileField {...props} />}
    </>
  );
}

function FileField({ entry, onChange }: Props) {
  const [error, setError] = useState<string>();
  const read = async (file?: File) => {
    try {
      if (!file) return;
      const next = await readData(file, entry);
      setError(undefined);
      onChange(next, next.size);
    } catch (error) {
      setError(`“${file?.name}” could not be read. ${messageOf(error)}`);
    }
  };
  return (
    <>
      <label class="file">
        Choose…
        <input type="file" onChange={(event) => read(event.currentTarget.files?.[0])} />
      </label>
      <span class={error ? "severity error" : "muted"} role="status">
        {error ?? (entry.data && count(entry.data.length / 2, "byte"))}
      </span>
    </>
  );
}

import type { VNode } from "preact";
import { Downloads } from "../panes/downloads.tsx";
import { errorsOf } from "../panes/session.ts";
import { SourcePane } from "../panes/source.tsx";
import { OutputPane } from "../panes/tabs.tsx";
import { TargetSelect } from "../panes/target.tsx";
import { targetNames } from "../projects/settings.ts";
import { IconButton, Menu, Select, Split, Switch } from "../views/controls.tsx";
import { count, duration } from "../views/format.ts";
import { dialog } from "./dialog.tsx";
import { chooseFiles, exportAll } from "./files.ts";
import { Gallery } from "./gallery.tsx";
import { Help } from "./help.tsx";
import { Notices } from "./notices.tsx";
import { readyOffline } from "./offline.ts";
import { Projects } from "./projects.tsx";
import { Embed, Share } from "./share.tsx";
import { toggleTheme } from "./theme.ts";
import { current, generation, library, session } from "./workspace.ts";

export function App() {
  return (
    <>
      <Header />
      <StorageWarning />
      <main class="stack">
        <Split label="Resize the source" percent={44}>
          <div class="stack">
            <SourceBar />
            <ExampleNote />
            <SourcePane key={generation.value} session={session} />
          </div>
          <OutputPane key={generation.value} session={session}>
            <Downloads session={session} />
          </OutputPane>
        </Split>
      </main>
      <Footer />
      <Notices />
      {dialog.value}
    </>
  );
}

function Header() {
  const opener = (label: string, content: VNode) => (
    <button type="button" onClick={() => (dialog.value = content)}>
      {label}
    </button>
  );
  return (
    <header class="bar">
      <h1>
        ll<span>2</span>spv
      </h1>
      {opener("Projects", <Projects />)}
      {opener("Examples", <Gallery />)}
      <button type="button" class="wide" onClick={chooseFiles}>
        Open file…
      </button>
      <span class="grow" />
      {opener("Share", <Share />)}
      {location.protocol !== "file:" && <span class="wide">{opener("Embed", <Embed />)}</span>}
      <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
      <IconButton icon="help" label="Help" onClick={() => (dialog.value = <Help />)} />
    </header>
  );
}

function StorageWarning() {
  if (!library.failure.value) return null;
  return (
    <div class="bar wrap warning" role="alert">
      <span class="grow">{library.failure.value} Your edits last only until this tab closes.</span>
      <button type="button" onClick={exportAll}>
        Export all
      </button>
      {library.unsaved.value && (
        <button type="button" onClick={() => library.flush()}>
          Try again
        </button>
      )}
    </div>
  );
}

const versions = ["", "1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"].map(
  (version) => [version, version ? `SPIR-V ${version}` : "Lowest SPIR-V that serves"] as const,
);

function SourceBar() {
  const { spirvVersion = "", fastMath, debugLines } = session.settings.value;
  return (
    <div class="bar head">
      <input
        class="title grow"
        aria-label="Project name"
        title="Rename the project"
        spellcheck={false}
        value={session.name.value}
        onInput={(event) => (session.name.value = event.currentTarget.value)}
      />
      <TargetSelect session={session} />
      <Menu label="Options">
        <Select
          label="SPIR-V version"
          value={spirvVersion}
          options={versions}
          onChange={(version) => session.configure({ spirvVersion: version || undefined })}
        />
        <Switch
          label="Fast math"
          checked={fastMath}
          onChange={(fastMath) => session.configure({ fastMath })}
        />
        <Switch
          label="Debug lines"
          checked={debugLines}
          onChange={(debugLines) => session.configure({ debugLines })}
        />
      </Menu>
    </div>
  );
}

/** An example's sentence outlives small edits, but not its first function. */
function ExampleNote() {
  const example = current.value?.example;
  const name = example?.source.match(/@\w+\(/)?.[0];
  return name && session.source.value.includes(name) ? <p class="bar note">{example.sentence}</p> : null;
}

function Footer() {
  return (
    <footer class="bar">
      <span class="save-state">{saveState()}</span>
      {readyOffline.value && <span>Ready offline</span>}
      <span class="grow" />
      <span class="compile-state clip" role="status">
        {compileState()}
      </span>
    </footer>
  );
}

function saveState() {
  if (!current.value?.id) return "Example";
  if (!library.unsaved.value) return "Saved";
  return library.failure.value ? "Not saved" : "Saving…";
}

function compileState() {
  const { target, spirv, steps = [] } = session.output.value ?? {};
  const errors = errorsOf(session.output.value).length;
  if (errors > 0) return count(errors, "error");
  if (!target) return "";
  const time = duration(steps.reduce((sum, step) => sum + step.milliseconds, 0));
  return [targetNames[target], spirv ? count(spirv.length, "byte") : "IR only", time].join(" · ");
}

import { useState } from "preact/hooks";
import { useAnswer } from "../panes/session.ts";
import { writeLink } from "../projects/link.ts";
import { Dialog } from "./dialog.tsx";
import { exportProjects } from "./files.ts";
import { project, session } from "./workspace.ts";

export function Share() {
  const view = { tab: session.tab.value, step: session.step.value };
  const { value: fragment, error } = useAnswer(() => writeLink(project.value, view), []);
  return (
    <Dialog title="Share">
      <div class="prose">
        <h3>Link</h3>
        <p>{error ?? "The link holds the whole project. Nothing is uploaded."}</p>
        {fragment && <Copyable label="Link" text={new URL(fragment, location.href).href} />}
        <h3>File</h3>
        <button type="button" onClick={() => exportProjects(project.value.name, [project.value])}>
          Export this project
        </button>
      </div>
    </Dialog>
  );
}

function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <div class="copyable">
      <input
        class="grow"
        aria-label={label}
        readOnly
        value={text}
        onFocus={(e) => e.currentTarget.select()}
      />
      {navigator.clipboard && (
        <button type="button" class="primary" onClick={copy}>
          {copied ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}

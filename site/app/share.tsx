import { useState } from "preact/hooks";
import { elementSnippet, frameSnippet } from "../embed/snippets.ts";
import { useLink } from "../panes/link.ts";
import { Dialog } from "./dialog.tsx";
import { exportProjects } from "./files.ts";
import { session } from "./workspace.ts";

export function Share() {
  const { project, fragment, error } = useLink(session);
  return (
    <Dialog title="Share">
      <div class="prose">
        <h3>Link</h3>
        <p>{error ?? "The link holds the whole project. Nothing is uploaded."}</p>
        {fragment && <Copyable label="Link" text={new URL(fragment, location.href).href} />}
        <h3>File</h3>
        <button type="button" onClick={() => exportProjects(project.name, [project])}>
          Export this project
        </button>
      </div>
    </Dialog>
  );
}

export function Embed() {
  const { project, view, fragment, error } = useLink(session);
  return (
    <Dialog title="Embed">
      <div class="prose">
        <h3>Element</h3>
        <p>
          It reads as a code block until the compiler has loaded. On another origin, this site must be served
          with <code>Access-Control-Allow-Origin</code>.
        </p>
        <Copyable label="Element" rows={7} text={elementSnippet(project, view, location.href)} />
        <h3>Frame</h3>
        <p>{error ?? "For a page that forbids scripts. It works from any origin."}</p>
        {fragment && (
          <Copyable label="Frame" rows={3} text={frameSnippet(project, fragment, location.href)} />
        )}
      </div>
    </Dialog>
  );
}

function Copyable({ label, text, rows = 1 }: { label: string; text: string; rows?: number }) {
  const [copied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(true));
  return (
    <div class="copyable">
      <textarea
        class="grow"
        rows={rows}
        wrap={rows > 1 ? "soft" : "off"}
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

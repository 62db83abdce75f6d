import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, placeholder } from "@codemirror/view";
import { useLayoutEffect } from "preact/hooks";
import type { Diagnostic } from "../compiler/types.ts";
import { type Lit, light, linking, moveCursor, readOnly, useCode, useLatest } from "./code.ts";
import { llvm } from "./languages.ts";

export interface Place {
  line: number;
  column: number;
}

interface Props {
  text: string;
  diagnostics: Diagnostic[];
  readOnly?: boolean;
  lit?: Lit;
  /** Each new object moves the cursor there. */
  cursor?: Place;
  onChange(text: string): void;
  onCursor(line: number): void;
}

/** The source editor. Give it a new `key` for another document, to start a new undo history. */
export function Editor(props: Props) {
  const latest = useLatest(props);
  const { parent, view, edited } = useCode("LLVM IR source", props.text, () => [
    llvm,
    props.readOnly ? readOnly : [],
    history(),
    highlightSpecialChars(),
    placeholder("Paste LLVM IR here, or drop a .ll, .bc or .spv file."),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    linking((line) => latest.current.onCursor(line)),
    // A dropped file is opened by the page, not pasted into this document.
    EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) latest.current.onChange(edited(state.doc.toString()));
    }),
  ]);

  useLayoutEffect(() => {
    if (!view.current) return;
    const { state } = view.current;
    const placed = props.diagnostics.filter(({ line }) => line > 0);
    view.current.dispatch(
      setDiagnostics(
        state,
        placed.map((d) => underline(state.doc, d)),
      ),
    );
  }, [props.diagnostics]);

  useLayoutEffect(() => light(view.current, props.lit), [props.lit]);

  useLayoutEffect(() => {
    if (view.current && props.cursor)
      moveCursor(view.current, offsetOf(view.current.state.doc, props.cursor));
  }, [props.cursor]);

  return <div class="code" ref={parent} />;
}

function offsetOf(doc: Text, { line, column }: Place) {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  // Columns count characters, and the editor counts UTF-16 units.
  const before = [...text.slice(0, 2 * column)].slice(0, Math.max(column - 1, 0));
  return from + before.join("").length;
}

function underline(doc: Text, diagnostic: Diagnostic) {
  const from = offsetOf(doc, diagnostic);
  const token = /^(?:[%@!#]?[\w.$-]+|.?)/u.exec(doc.sliceString(from, doc.lineAt(from).to))?.[0] ?? "";
  const severity = diagnostic.severity === "note" ? ("info" as const) : diagnostic.severity;
  return { from, to: from + token.length, severity, message: diagnostic.message };
}

import { unifiedMergeView } from "@codemirror/merge";
import { EditorView } from "@codemirror/view";
import { readOnly, useCode } from "./code.ts";
import { llvm } from "./languages.ts";
import { diffLines, renumber } from "./line-diff.ts";

/** Two versions of a module as one listing, with what they share folded away. */
export function Diff({ before, after }: { before: string; after: string }) {
  const changes = () =>
    unifiedMergeView({
      original: renumber(before, after),
      mergeControls: false,
      highlightChanges: false,
      gutter: false,
      syntaxHighlightDeletionsMaxLength: 30_000,
      collapseUnchanged: { margin: 4, minSize: 6 },
      diffConfig: { override: diffLines },
    });
  const extensions = () => [llvm, readOnly, EditorView.lineWrapping, before === after ? [] : changes()];
  const { parent } = useCode("IR before and after", after, extensions, [before, after]);
  return <div class="code" ref={parent} />;
}

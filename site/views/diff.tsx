import { Change, diff, unifiedMergeView } from "@codemirror/merge";
import { EditorView } from "@codemirror/view";
import { readOnly, useCode } from "./code.ts";
import { llvm } from "./languages.ts";

/** Two versions of a module as one listing, with what they share folded away. */
export function Diff({ before, after }: { before: string; after: string }) {
  const changes = () =>
    unifiedMergeView({
      original: before,
      mergeControls: false,
      highlightChanges: false,
      gutter: false,
      collapseUnchanged: { margin: 4, minSize: 6 },
      diffConfig: { override: diffLines },
    });
  const extensions = () => [llvm, readOnly, EditorView.lineWrapping, before === after ? [] : changes()];
  const { parent } = useCode("IR before and after", after, extensions, [before, after]);
  return <div class="code" ref={parent} />;
}

const limits = { scanLimit: 20_000, timeout: 300 };
/** Letters stop short of the surrogates, which the library keeps in pairs. */
const lastLetter = 0xd7ff;

/** Compares whole lines, where the library would match stray characters of unrelated instructions. */
function diffLines(before: string, after: string) {
  const a = splitLines(before);
  const b = splitLines(after);

  // The library compares strings, so spell each text with one letter for a line. Letters 0 and 1 stand
  // for the lines that only one side has.
  const inB = new Set(b.lines);
  const letters = new Map([...new Set(a.lines)].filter((l) => inB.has(l)).map((l, i) => [l, i + 2]));
  if (letters.size + 2 > lastLetter) return diff(before, after, limits);
  const spell = (lines: string[], other: number) =>
    lines.map((line) => String.fromCharCode(letters.get(line) ?? other)).join("");

  return diff(spell(a.lines, 0), spell(b.lines, 1), limits).map(
    ({ fromA, toA, fromB, toB }) => new Change(a.start(fromA), a.start(toA), b.start(fromB), b.start(toB)),
  );
}

function splitLines(text: string) {
  const lines = text.split(/(?<=\n)/);
  let end = 0;
  const ends = lines.map((line) => (end += line.length));
  return { lines, start: (index: number) => ends[index - 1] ?? 0 };
}

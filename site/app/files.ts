// Files into and out of the playground.

import { errorsOf } from "../panes/session.ts";
import { type Project, readExport, writeExport } from "../projects/format.ts";
import { download } from "../views/download.ts";
import { count } from "../views/format.ts";
import { attempt, notify } from "./notices.tsx";
import { add, create, library, session } from "./workspace.ts";

const maxModuleMiB = 32;

/** The kinds of binary file, by their first four bytes read big-endian. */
const openers = new Map([
  [0x4243c0de, openBitcode],
  [0xdec0170b, openBitcode], // with a wrapper header
  [0x03022307, openSpirv],
  [0x07230203, openSpirv],
]);

async function openFiles(files: Iterable<File>) {
  for (const file of [...files]) {
    await attempt(`“${file.name}” could not be opened.`, async () => {
      if (file.name.endsWith(".json")) return importProjects(file);
      if (file.size > maxModuleMiB << 20) {
        throw new Error(`The playground opens up to ${maxModuleMiB} MiB. Use the ll2spv command for more.`);
      }
      const head = new DataView(await file.slice(0, 4).arrayBuffer());
      const open = head.byteLength === 4 ? openers.get(head.getUint32(0)) : undefined;
      return (open ?? openText)(file);
    });
  }
}

export function chooseFiles() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => openFiles(input.files ?? []);
  input.click();
}

export function acceptDrops() {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    // A field that asks for a file takes it itself.
    if (!event.dataTransfer?.files.length || (event.target as HTMLInputElement).type === "file") return;
    event.preventDefault();
    void openFiles(event.dataTransfer.files);
  });
}

/** FileReader honours a byte-order mark; `File.text` takes everything for UTF-8. */
function readText(file: File) {
  return new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(new Blob([file]));
  });
}

function openSource(file: File, source: string) {
  create({ name: file.name.replace(/\.(ll|bc)$/, ""), source, settings: { target: "auto" } });
}

async function openText(file: File) {
  const text = await readText(file);
  if (text.includes("\0")) {
    throw new Error("It is not text, bitcode or SPIR-V. Data for a kernel goes under Inputs, in Run.");
  }
  openSource(file, text);
}

async function openBitcode(file: File) {
  const source = new Uint8Array(await file.arrayBuffer());
  const options = { passes: [], stopAtIR: true };
  const read = await session.client.call("compile", { source, options, ir: true });
  if (!read.ir) throw new Error(errorsOf(read)[0]?.message);
  openSource(file, read.ir);
  for (const { message } of read.diagnostics) notify({ text: `${file.name}: ${message}` });
}

async function openSpirv(file: File) {
  const spirv = new Uint8Array(await file.arrayBuffer());
  session.showFile(file.name, await session.client.call("inspect", { spirv }));
}

async function importProjects(file: File) {
  const projects = readExport(await readText(file));
  const [first, ...rest] = projects;
  rest.forEach(add);
  if (first) create(first);
  notify({ text: `Imported ${count(projects.length, "project")}.`, brief: true });
}

export function exportProjects(name: string, projects: Project[]) {
  download(`${name}.ll2spv.json`, writeExport(projects));
}

export function exportAll() {
  return attempt("The projects could not be exported.", async () => {
    const summaries = await library.list();
    exportProjects("projects", await Promise.all(summaries.map(({ id }) => library.get(id))));
  });
}

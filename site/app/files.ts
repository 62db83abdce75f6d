// Files into and out of the playground.

import { type Project, readExport, writeExport } from "../projects/format.ts";
import { download } from "../views/download.ts";
import { count } from "../views/format.ts";
import { attempt, notify } from "./notices.tsx";
import { add, create, library, session } from "./workspace.ts";

const maxModuleMiB = 32;

/** The kinds of binary file, by their first four bytes read big-endian. */
const openers: Record<number, (file: File) => Promise<void>> = {
  1111736542: openBitcode,
  3737130763: openBitcode, // with a wrapper header
  50471687: openSpirv,
  119734787: openSpirv,
};

export async function openFiles(files: Iterable<File>) {
  for (const file of [...files]) {
    await attempt(`“${file.name}” could not be opened.`, async () => {
      if (file.name.endsWith(".json")) return importProjects(file);
      if (file.size > maxModuleMiB << 20) {
        throw new Error(`The playground opens up to ${maxModuleMiB} MiB. Use the ll2spv command for more.`);
      }
      const head = new DataView(await file.slice(0, 4).arrayBuffer());
      const open = head.byteLength === 4 ? openers[head.getUint32(0)] : undefined;
      return open ? open(file) : openSource(file, await readText(file));
    });
  }
}

export function chooseFiles() {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => openFiles(input.files ?? []);
  input.click();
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

async function openBitcode(file: File) {
  const source = new Uint8Array(await file.arrayBuffer());
  const options = { passes: [], stopAtIR: true };
  const { ir, diagnostics } = await session.client.call("compile", { source, options, ir: true });
  if (!ir) throw new Error(diagnostics.find(({ severity }) => severity === "error")?.message);
  openSource(file, ir);
  for (const { message } of diagnostics) notify({ text: `${file.name}: ${message}` });
}

async function openSpirv(file: File) {
  const output = await session.client.call("inspect", { spirv: new Uint8Array(await file.arrayBuffer()) });
  session.opened.value = { ...output, name: file.name };
  session.tab.value = "spirv";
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

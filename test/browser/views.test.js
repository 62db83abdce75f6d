// Seeing what the compiler did.

import assert from "node:assert/strict";
import { eventually, example, test } from "./harness.js";
import { kernel, manyBlocks, triple } from "./modules.js";

const lit = async (editor) => (await editor.locator(".lit").allTextContents()).join("\n");
const chosenStep = (p) => p.page.locator(".steps [aria-current] .name");
const chooseStep = (p, name) => p.page.locator(".steps").getByText(name, { exact: true }).first().click();
const stepNames = (p) => p.page.locator(".steps .name").allTextContents();

test("lines are linked both ways, and an id leads to its definition and uses", async (visit) => {
  const p = await visit();
  await p.source.getByText("icmp").click();
  await eventually(async () => assert.match(await lit(p.disassembly), /%inside = OpULessThan[^\n]*$/));

  const sum = p.disassembly.locator(".cm-line", { hasText: "OpFAdd" });
  await sum.getByText("OpFAdd").click();
  await eventually(async () => assert.match(await lit(p.source), /%sum = fadd/));

  await p.page.keyboard.press("End");
  await p.sees(p.page.locator(".footnote"), /%yi.*OpLoad.*1 use/);
  await p.page.keyboard.press("Enter");
  await eventually(async () => assert.match(await lit(p.source), /%yi = load/));
  await p.button("Next of 1 use").click();
  await eventually(async () => assert.match(await lit(p.source), /%sum = fadd/));
});

test("the pipeline shows each pass's diff, by function and without metadata", async (visit) => {
  const p = await visit();
  await p.openExample("Invokable function");
  await p.sees(p.diff.locator(".cm-deletedChunk"), "@set_level");
  await p.sees(p.diff.locator(".cm-changedLine"), "spir-unknown-unknown");
  await p.sees(p.page.locator(".steps [aria-current]"), /remove-nonkernels−\d+.* ms/);
  await p.sees(p.page.locator(".caption"), /remove-nonkernels \w+/);

  await p.choose("Function", "threshold");
  await p.diff.getByText("set_level").waitFor({ state: "detached" });
  await p.choose("Function", "");

  const names = await stepNames(p);
  await chooseStep(p, "read");
  await p.sees(p.diff, "@threshold");
  assert.doesNotMatch(await p.diff.textContent(), /rs_export/);
  await p.page.keyboard.press("ArrowDown");
  await p.sees(chosenStep(p), names[1]);
  await p.page.keyboard.press("ArrowUp");
  await p.page.getByLabel("Metadata").check();
  await p.sees(p.diff, "rs_export");

  await p.page.locator(".steps .idle button").first().click();
  await p.sees(p.page.locator(".caption"), "It changed nothing.");
});

test("a diff leaves out lines that are only renumbered", async (visit) => {
  const p = await visit();
  await p.paste(
    triple +
      kernel(`  %1 = mul i32 %x, %x
  %2 = mul i32 %x, %x
  %3 = xor i32 %2, 5
  %4 = udiv i32 %3, %1
  store i32 %4, ptr addrspace(1) %out`),
  );
  await p.showTab("Pipeline");
  await chooseStep(p, "cse");
  await p.sees(p.diff.locator(".cm-deletedLine"), "′");
  const lines = async (selector) =>
    (await p.diff.locator(selector).allTextContents()).map((l) => l.replace(/%\d+/g, "%").trim());
  assert.deepEqual(await lines(".cm-deletedLine"), ["%′ = mul i32 %x, %x", "% = xor i32 %′, 5"]);
  assert.deepEqual(await lines(".cm-changedLine"), ["% = xor i32 %, 5"]);

  await p.paste(`${triple}define i32 @f(i32 %0) {\n  ret i32 %0\n}\n${kernel("")}`);
  await chooseStep(p, "inline-preparation");
  await p.sees(p.diff.locator(".cm-changedLine"), "internal");
  assert.deepEqual(await lines(".cm-deletedLine"), ["define i32 @f(i32 %) {"]);
});

test("snapshots are asked for only while they are shown", async (visit) => {
  const record = `const { postMessage } = Worker.prototype; globalThis.methods = new Set();
    Worker.prototype.postMessage = function (message) { methods.add(message.method); postMessage.call(this, message) }`;
  const p = await visit({ prepare: (context) => context.addInitScript(record) });
  const asked = () => p.page.evaluate("methods.has('changes') || methods.has('snapshot')");
  assert.equal(await asked(), false);
  await p.showTab("Pipeline");
  await p.diff.waitFor();
  assert.equal(await asked(), true);
});

test("passes can be switched off, moved, added and run alone", async (visit) => {
  const p = await visit();
  await p.openExample("Allocation globals");
  await p.page.getByLabel("Run global-alloc", { exact: true }).click();
  await p.sees(p.page.locator(".steps .failed"), "remove-global-allocs");
  await p.sees(p.diagnostics, "@row");
  await chooseStep(p, "remove-nonkernels");
  await p.sees(p.diff.locator(".cm-changedLine"), "spir-unknown-unknown");

  await p.button("Reset").click();
  await p.page.locator(".steps .failed").waitFor({ state: "detached" });
  const names = await stepNames(p);
  const at = names.indexOf("remove-nonkernels");
  await p.button("Move up").click();
  const swapped = names.with(at, names[at - 1]).with(at - 1, names[at]);
  await eventually(async () => assert.deepEqual(await stepNames(p), swapped));
  await p.choose("Add a pass after the chosen one", "inline");
  await eventually(async () => assert.deepEqual(await stepNames(p), swapped.toSpliced(at, 0, "inline")));

  await p.button("Run alone").click();
  await eventually(async () => assert.equal(await p.page.locator(".steps :checked").count(), 2));
  const ir = await p.downloadOther("Lowered IR");
  assert.match(ir, /spir-unknown-unknown/);
  assert.match(ir, /rsAllocationGetDimX13rs_allocation/);

  await p.saved();
  const again = await p.newTab();
  await again.button("Reset the pipeline").click();
  await again.sees(again.disassembly, "OpEntryPoint");
});

test("the graph shows any step, with merge and continue targets once structured", async (visit) => {
  const p = await visit();
  await p.openExample("Irreducible loop");
  await p.page.locator(".edge.continue").first().waitFor();
  assert.ok((await p.page.locator(".edge.merge").count()) > 0);

  await p.choose("Step", "read");
  await p.page.locator(".edge.merge").first().waitFor({ state: "detached" });
  const titles = await p.page.locator(".block text:first-of-type").allTextContents();
  assert.deepEqual(titles, ["entry", "triple", "halve", "check", "done"]);
  assert.equal(await p.page.locator(".edge").count(), 7);
  await p.sees(p.page.locator(".block"), "%thrice = mul i32 %odd, 3");

  const box = () => p.page.locator(".block").first().boundingBox();
  const before = await box();
  await p.page.mouse.move(before.x, before.y + 5);
  await p.page.mouse.down();
  await p.page.mouse.move(before.x + 40, before.y + 5);
  await p.page.mouse.up();
  await eventually(async () => assert.equal(Math.round((await box()).x - before.x), 40));
  await p.button("Zoom in").click();
  await eventually(async () => assert.ok((await box()).width > 1.2 * before.width));

  await p.paste(manyBlocks(1000));
  await p.page.getByText("1,001 blocks: too large to draw").waitFor();
});

test("the reflection lists kernels, bindings, offsets and capabilities", async (visit) => {
  const p = await visit();
  await p.showTab("Reflection");
  const rows = await p.page.getByRole("table", { name: "Kernel saxpy" }).locator("tr").allInnerTexts();
  assert.deepEqual(
    rows.map((row) => row.trim().split(/\s+/).join(" ")),
    [
      "# Name Kind Type Set Binding Offset Size",
      "0 a value float 0 4",
      "1 x storage-buffer float 0 0",
      "2 y storage-buffer float 0 1",
      "3 n value uint 4 4",
    ],
  );
  await p.sees(p.page.getByRole("table", { name: "Module" }), "Shader");
});

test("markup in sources and names stays text", async (visit) => {
  const markup = "<img src=x onerror=alert(1)>";
  const p = await visit();
  const isText = async (locator) => {
    await p.sees(locator, markup);
    assert.equal(await p.page.locator("img[src=x]").count(), 0);
  };
  await p.paste(triple + kernel(`"${markup}":`, `"${markup}"`));
  await p.name.fill(markup);
  await isText(p.disassembly);
  await p.showTab("Reflection");
  await isText(p.page.locator("caption"));
  await p.showTab("Graph");
  await isText(p.page.locator(".block"));

  const svg = (await p.download(p.button("Save as SVG"))).toString();
  const parsed = await p.page.evaluate((svg) => {
    const picture = new DOMParser().parseFromString(svg, "image/svg+xml");
    return [picture.querySelectorAll("img, parsererror").length, picture.documentElement.textContent];
  }, svg);
  assert.equal(parsed[0], 0);
  assert.ok(parsed[1].includes(markup));
  assert.match(await p.downloadOther("C header"), /uint32_t [a-z]\w+\[\] = \{/);

  await p.paste(example("saxpy").replace("label %done", `label %"${markup}"`));
  await isText(p.diagnostics);
  await p.button("Projects").click();
  await isText(p.projectNames);
});

// Keeping projects, and passing them on.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { deflateSync } from "node:zlib";
import { eventually, example, test, testdata } from "./harness.js";

const firstLines = (projects) => projects.map(({ source }) => source.split("\n")[0]);
const lists = (p, names) =>
  eventually(async () => assert.deepEqual(await p.projectNames.allTextContents(), names));
const linkTo = (state) => `#project=${deflateSync(JSON.stringify(state)).toString("base64url")}`;

/** Runs a script in each worker before the worker's own. */
function inWorkers(script) {
  return (context) =>
    context.route("**/worker-*.js", async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, body: `${script};${await response.text()}` });
    });
}

test("projects are created, renamed, duplicated, searched, deleted and brought back", async (visit) => {
  const p = await visit();
  await p.name.fill("First");
  await p.button("Projects").click();
  await p.button("New").click();
  await p.paste(example("wave"));
  await p.name.fill("Second");
  await p.choose("Target", "opencl");
  await p.saved();

  await p.button("Projects").click();
  await p.button("Duplicate First").click();
  await lists(p, ["First (copy)", "Second", "First"]);
  await p.page.getByLabel("Search projects").fill("SEC");
  await lists(p, ["Second"]);
  await p.page.getByLabel("Search projects").fill("@saxpy");
  await lists(p, ["First (copy)", "First"]);
  await p.page.getByLabel("Search projects").fill("");

  await p.button("Delete Second").click();
  await lists(p, ["First (copy)", "First"]);
  await p.button("Delete First (copy)").click();
  await lists(p, ["First"]);
  await p.button("Close").click();
  await p.button("Projects").click();
  await p.button("Undo").click();
  await lists(p, ["First (copy)", "First"]);
  await p.button("Undo").click();
  await lists(p, ["Second", "First (copy)", "First"]);
  await p.saved();
  const restored = await p.newTab();
  await restored.sees(restored.disassembly, "OpEntryPoint Kernel");

  await p.projectNames.last().click();
  await p.sees(p.source, "@saxpy");
  await eventually(async () => assert.equal(await (await p.newTab()).name.inputValue(), "First"));
});

test("an example, a link, a file or an import never overwrites a project", async (visit) => {
  const p = await visit();
  await p.prepend("; mine");
  await p.openExample("SAXPY");
  await p.prepend("; example");
  await p.page.goto(p.server.url + linkTo({ version: 1, name: "SAXPY", source: "; link", target: "auto" }));
  await p.sees(p.source, "; link");
  await p.drop("SAXPY.ll", "; file");
  await p.sees(p.source, "; file");
  await p.saved();
  const projects = await p.exportAll();
  assert.deepEqual(firstLines(projects), ["; file", "; link", "; example", "; mine"]);

  await p.button("Projects").click();
  const [chooser] = await Promise.all([p.page.waitForEvent("filechooser"), p.button("Import…").click()]);
  const buffer = Buffer.from(JSON.stringify({ version: 1, projects }));
  await chooser.setFiles({ name: "all.json", mimeType: "application/json", buffer });
  await p.sees(p.notices, "Imported 4 projects.");
  assert.deepEqual(firstLines(await p.exportAll()).sort(), firstLines([...projects, ...projects]).sort());
});

test("a reload keeps the tab's own project or example, and Back leaves a link", async (visit) => {
  const p = await visit();
  await p.prepend("; mine");
  await p.saved();
  const link = (source) => linkTo({ version: 1, name: "Link", source, target: "auto" });
  await (await p.newTab(link("; other tab"))).saved();
  await p.page.reload();
  await p.sees(p.source, "; mine");

  await p.page.goto(p.server.url + link("; this tab"));
  await p.sees(p.source, "; this tab");
  await p.page.goBack();
  await p.sees(p.source, "; mine");

  await p.openExample("Reduction");
  await p.page.reload();
  await p.sees(p.source, "@reduce");
});

test("two tabs that edit one project keep both versions, and say so", async (visit) => {
  const a = await visit();
  await a.prepend("; shared");
  await a.saved();
  const b = await a.newTab();
  await a.prepend("; from a");
  await a.saved();
  await b.prepend("; from b");
  await b.sees(b.notices, "Both versions are kept");
  await b.prepend("; from b, again");
  await b.saved();
  await a.prepend("; from a, again");
  await a.saved();
  assert.deepEqual(
    (await a.exportAll()).map(({ name, source }) => [name, ...source.split("\n", 3)]),
    [
      ["SAXPY", "; from a, again", "; from a", "; shared"],
      ["SAXPY (other version)", "; from b, again", "; from b", "; shared"],
    ],
  );
});

test("full storage is reported, loses nothing, and is tried again", async (visit) => {
  let setQuota;
  const p = await visit({
    async prepare(context, server) {
      const devtools = await context.newCDPSession(await context.newPage());
      const { origin } = new URL(server.url);
      setQuota = (quotaSize) => devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize });
      await setQuota(200_000);
    },
  });
  const line = `; ${randomBytes(300_000).toString("base64")}`;
  await p.paste(`${line}\n${example("wave")}`);
  await p.sees(p.page.getByRole("alert"), "storage is full");
  await p.sees(p.page.locator(".save-state"), "Not saved");
  await p.listsKernel("wave");
  assert.deepEqual(firstLines(JSON.parse(await p.download(p.button("Export all"))).projects), [line]);

  await setQuota(undefined);
  await p.button("Try again").click();
  await p.saved();
  assert.deepEqual(firstLines(await (await p.newTab()).exportAll()), [line]);
});

for (const [kind, script, message] of [
  ["missing", "Object.defineProperty(self, 'indexedDB', { value: undefined })", "offers no storage"],
  [
    "blocked",
    "indexedDB.open = () => { throw new DOMException('denied', 'SecurityError') }",
    "blocks storage",
  ],
]) {
  test(`with storage ${kind}, the playground says so and goes on`, async (visit) => {
    const p = await visit({ prepare: inWorkers(script) });
    await p.sees(p.page.getByRole("alert"), message);
    await p.prepend("; one");
    await p.openExample("Damped wave");
    await p.prepend("; two");
    await p.listsKernel("wave");
    await p.sees(p.page.locator(".save-state"), "Not saved");
    assert.deepEqual(firstLines(await p.exportAll()).sort(), ["; one", "; two"]);
  });
}

test("a write that is aborted after it succeeded is not called saved", async (visit) => {
  // Adding the key again fails, and takes the transaction with it.
  const abortLate = `const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      const request = put.apply(this, args);
      request.addEventListener("success", () => this.add(...args));
      return request;
    }`;
  const p = await visit({ prepare: inWorkers(abortLate) });
  await p.prepend("; edit");
  await p.sees(p.page.locator(".save-state"), "Not saved");
});

test("the first save asks for persistent storage", async (visit) => {
  const grant = (context) =>
    context.addInitScript("if (isSecureContext) navigator.storage.persist = async () => true");
  const p = await visit({ prepare: grant });
  await p.prepend("; edit");
  await p.button("Projects").click();
  await p.sees(p.page.getByRole("dialog"), "has agreed not to clear them");
});

test("a link carries the project and the view to another browser", async (visit) => {
  const p = await visit();
  await p.openExample("Constant table");
  await p.prepend("; größe 😀");
  await p.button("Share").click();
  const link = new URL(await p.page.getByLabel("Link", { exact: true }).inputValue());
  await p.button("Close").click();

  const other = await (await visit()).newTab(link.hash);
  await other.sees(other.page.locator(".steps [aria-current]"), "normalize-globals");
  assert.equal(new URL(other.page.url()).hash, "");
  assert.deepEqual(await other.exportAll(), await p.exportAll());
});

test("a damaged, oversized or newer link gets a message", async (visit) => {
  const p = await visit();
  const project = { version: 1, name: "n", source: "", target: "auto" };
  for (const [fragment, message] of [
    [testdata("link-v1.txt").slice(0, 100), "cut short"],
    [linkTo({ ...project, source: " ".repeat(100 << 20) }), "too large"],
    [linkTo({ ...project, version: 2 }), "newer version"],
    [linkTo({ ...project, pipeline: [null] }), "Its pipeline is not valid"],
    [linkTo(null), "holds no project"],
  ]) {
    await p.page.goto(p.server.url + fragment);
    await p.sees(p.notices, message);
    assert.equal(new URL(p.page.url()).hash, fragment, "it is still there after an update");
  }
  await p.sees(p.source, "@saxpy");

  await p.paste(`; ${randomBytes(1 << 20).toString("base64")}`);
  await p.button("Share").click();
  await p.sees(p.page.getByRole("dialog"), "too large for a link");
});

test("version 1 of the link, the export and the record still opens", async (visit) => {
  const p = await visit();
  const exported = testdata("export-v1.json");
  const [project] = JSON.parse(exported).projects;
  await p.page.evaluate(
    async (record) => {
      const { result: database } = await new Promise((resolve) => {
        indexedDB.open("ll2spv", 1).onsuccess = ({ target }) => resolve(target);
      });
      const transaction = database.transaction("projects", "readwrite");
      transaction.objectStore("projects").put(record, record.id);
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
    },
    JSON.parse(testdata("record-v1.json")),
  );
  await p.drop("old.json", exported);
  await p.sees(p.notices, "Imported 1 project.");
  await p.saved();
  const linked = await p.newTab(testdata("link-v1.txt").trim());
  assert.deepEqual(await linked.exportAll(), [project, project, project]);
});

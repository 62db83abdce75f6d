// The Run pane.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually, example, run, temporaryFolder, test } from "./harness.js";
import { endless } from "./modules.js";
import { element, live, script, servePage } from "./pages.js";

const state = (p) => p.scope.locator(".run-state");
const findings = (p) => p.scope.getByRole("list", { name: "Findings" });
const field = (p, row, label) => p.scope.getByRole("group", { name: row, exact: true }).getByLabel(label);
const cells = async (p, selector = "td") =>
  (await p.scope.locator(`.numbers ${selector}`).allTextContents()).filter(Boolean).map(Number);

async function set(p, row, label, text) {
  await field(p, row, label).fill(text);
  await field(p, row, label).press("Enter");
}

async function openRun(visit, title) {
  const p = await visit();
  await p.openExample(title);
  await p.showTab("Run");
  return p;
}

/** The bytes of a picture's rows. */
function pixels(p, name, rows) {
  return p.scope.getByRole("img", { name }).evaluate((canvas, [first, count]) => {
    return [...canvas.getContext("2d").getImageData(0, first, canvas.width, count).data];
  }, rows);
}

test("a reduction gives its sums, and a race once its barrier is deleted", async (visit) => {
  const p = await openRun(visit, "Reduction");
  await p.run();
  assert.deepEqual(await cells(p, "mark"), [2016, 6112, 10208, 14304]);
  await p.sees(state(p), "No findings");

  await p.paste(example("reduction").replace(/ *call spir_func void @_Z7barrierj.*\n/, ""));
  await p.page.getByText("has changed since this run").waitFor();
  await p.run();
  await p.sees(findings(p), "race");
  await findings(p).getByRole("button").first().click();
  await p.sees(p.source.locator(".lit"), /(load|store) i32.* addrspace\(3\)/);

  await p.paste(example("saxpy"));
  await field(p, "a", "value").waitFor();
  const results = await p.page.getByLabel("Result", { exact: true }).locator("option").allTextContents();
  assert.deepEqual(results, ["in", "sums"], "old results keep their names");
});

test("an endless loop does not hold up compiling, and can be stopped", async (visit) => {
  const p = await visit();
  await p.drop(
    "endless.json",
    JSON.stringify({
      version: 1,
      projects: [
        { version: 1, name: "endless", source: endless, target: "vulkan", launch: { steps: 2 ** 50 } },
      ],
    }),
  );
  await p.listsKernel("wait");
  await p.showTab("Run");
  await p.button("Run").click();
  await p.page.getByRole("progressbar").waitFor();

  await p.showTab("SPIR-V");
  await p.paste(example("wave"));
  await p.listsKernel("wave");
  await p.showTab("Run");
  await p.button("Stop").click();
  await p.sees(state(p), "Stopped");
  await p.run();
  assert.equal((await cells(p)).length, 256);
});

test("an image kernel gives the right pixels of the test card", async (visit) => {
  const p = await openRun(visit, "Edge filter");
  await p.run();
  const [row, width] = [150, 512];
  const before = await pixels(p, "in, before", [row, 2]);
  const expected = before.slice(0, 4 * width).map((here, i) => {
    const there = before[4 * width + (i < 4 * (width - 1) ? i + 4 : i)];
    return i % 4 === 3 ? 255 : Math.min(255, 4 * Math.abs(here - there));
  });
  assert.ok(
    expected.some((value, i) => i % 4 === 0 && value > 200),
    "the row crosses an edge",
  );
  assert.deepEqual(await pixels(p, "out, after", [row, 1]), expected);
});

test("a script takes a picture from a file and a global, which travel in a link", async (visit) => {
  const p = await openRun(visit, "Brightness");
  const png = await p.page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 48, height: 16 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "rgb(10 60 200)" }).fillRect(0, 0, 48, 16);
    return canvas.toDataURL().split(",")[1];
  });
  assert.equal(await field(p, "gain", "value").inputValue(), "1.5");
  await set(p, "gain", "value", "2");
  await field(p, "in0", "Contents").selectOption("File");
  const choose = (buffer) =>
    field(p, "in0", "Choose").setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
  await choose(Buffer.from("no picture"));
  await p.page.getByText("“a.png” could not be read").waitFor();
  await choose(Buffer.from(png, "base64"));
  await p.page.getByText("3,072 bytes").waitFor();

  await p.button("Share").click();
  const other = await p.newTab(new URL(await p.page.getByLabel("Link").inputValue()).hash);
  await other.run();
  assert.deepEqual(await pixels(other, /after/, [15, 1]), Array(48).fill([20, 120, 255, 255]).flat());
});

test("an edited launch follows its range, is saved, and serves the command", async (visit, t) => {
  const p = await openRun(visit, "SAXPY");
  await set(p, "Range", "global", "4");
  await set(p, "a", "value", "0.5");
  await field(p, "x", "Contents").selectOption("Values");
  await set(p, "x", "values", "[2, 0 0.2;many]");
  await p.button("Run").click();
  await p.sees(p.page.getByRole("alert"), 'args[1].values[3]: "many" is not a number');
  await set(p, "x", "values", "[2, 0 0.2;-8]");
  await p.saved();

  await p.page.reload();
  await p.showTab("Run");
  await p.run();
  assert.deepEqual(
    [await cells(p), await cells(p, "mark")],
    [
      [1, 1, 2.1, -1],
      [1, 2.1, -1],
    ],
  );
  await p.button("Plot").click();
  assert.deepEqual(await p.page.locator(".plot .scale span").allTextContents(), ["3", "-1"]);

  const file = join(temporaryFolder(t), "launch.json");
  await p.button("More about the launch").click();
  writeFileSync(file, await p.download(p.button("Download for ll2spv run")));
  const { args } = JSON.parse(
    run("go", ["run", "./cmd/ll2spv", "run", "site/examples/saxpy.ll", "--launch", file]),
  );
  assert.deepEqual(args[2].values, [1, 1, 2.1, -1]);
});

test("every example runs with its launch and with the defaults; only the faulty have findings", async (visit) => {
  const p = await visit();
  const faults = { "Data race": "race", Overrun: "out-of-bounds" };
  await p.button("Examples").click();
  const titles = await p.page.locator(".gallery strong").allTextContents();
  await p.button("Close").click();
  for (const title of titles) {
    await p.openExample(title);
    await p.showTab("Run");
    for (const defaults of [false, true]) {
      await p.run();
      await p.sees(faults[title] ? findings(p) : state(p), faults[title] ?? "No findings");
      assert.match(await p.page.locator(".results").textContent(), /[1-9][\d,]* of .* changed/, title);
      if (defaults) break;
      await p.button("More about the launch").click();
      await p.button("Use the defaults").click();
    }
  }
});

test(
  "one click runs clang's kernels: a flat range, integer images, printf and structs",
  async (visit) => {
    const kernels = `
      kernel void transpose(global const int *in, global int *out, int n) {
        int x = get_global_id(0), y = get_global_id(1);
        out[y * n + x] = in[x * n + y];
      }
      kernel void copy(read_only image2d_t in, write_only image2d_t out) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imageui(out, at, read_imageui(in, at));
      }
      kernel void greet(float x) {
        if (get_global_id(0) == 0) printf("<b>%.1f", x);
      }
      typedef struct { float4 at; int id; } Body;
      kernel void move(global Body *bodies, local Body *near) {
        near[get_local_id(0)] = bodies[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        bodies[get_global_id(0)].at += near[get_local_id(0) ^ 1].at;
      }`;
    const p = await visit();
    const flags = "-target spir64 -cl-std=CL1.2 -O2 -S -emit-llvm -x cl - -o -".split(" ");
    await p.drop("kernels.ll", String(run("clang-22", flags, kernels)).replaceAll("\n", "\r\n"));
    await p.listsKernel("transpose");
    await p.choose("Target", "opencl");
    await p.showTab("Run");
    await p.run();
    await p.sees(state(p), "No findings");
    assert.equal(await field(p, "arg1", "Contents").inputValue(), "zeros");
    await p.button("Table").click();
    assert.deepEqual((await cells(p)).slice(0, 3), [0, 64, 128]);

    await set(p, "arg2", "value", "7");
    await p.choose("Kernel", "copy");
    await p.page.getByRole("region", { name: "Results" }).waitFor({ state: "detached" });
    await p.run();
    await p.button("Picture").click();
    assert.deepEqual(await pixels(p, /after/, [80, 1]), await pixels(p, /before/, [80, 1]));

    await p.choose("Kernel", "greet");
    await p.run();
    assert.equal(await p.page.locator(".printed").textContent(), "<b>2.0");

    await p.choose("Target", "vulkan");
    await p.compiled();
    await p.choose("Kernel", "move");
    await p.run();
    await p.sees(state(p), "No findings");

    await p.choose("Kernel", "transpose");
    await eventually(async () => assert.equal(await field(p, "arg2", "value").inputValue(), "7"));
  },
  ["clang-22"],
);

test("a launch of the wrong shape gives way to the defaults", async (visit) => {
  const p = await visit();
  const source = example("saxpy");
  for (const launch of [
    { global: "all", args: [7, null, { type: "f31" }, { value: {} }] },
    { args: "none", local: 3 },
  ]) {
    const project = { version: 1, name: "odd", source, target: "vulkan", launch };
    await p.drop("odd.json", JSON.stringify({ version: 1, projects: [project] }));
    await p.disassembly.waitFor();
    await p.showTab("Run");
    await p.run();
    assert.equal((await cells(p))[5], 15);
  }
});

test("a global that is not of its exported type is set as bytes", async (visit) => {
  const p = await visit();
  await p.choose("Target", "auto");
  await p.paste(example("invokable").replace('!"level", !"5"', '!"level", !"6"'));
  await p.showTab("Run");
  await set(p, "level", "value", "2 0 0 0");
  await p.run();
  assert.deepEqual((await cells(p)).slice(0, 4), [0, 0, 0, 255]);
});

test("an embed shows its launch and runs it", async (visit, t) => {
  const launch = { global: [3], args: [{ type: "f32", values: [1, 2, 3] }] };
  const body = element(`view="run" launch='${JSON.stringify(launch)}'`, example("inlining"));
  const embed = await live(await visit.page((await servePage(t, script() + body)).url));
  assert.equal(await field(embed, "data", "values").inputValue(), "1, 2, 3");
  await embed.run();
  await eventually(async () => assert.deepEqual(await cells(embed), [1, 16, 81]));
});

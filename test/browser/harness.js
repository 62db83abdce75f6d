// What the browser tests share. They run on dist/site, which `npm test` builds first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test as nodeTest } from "node:test";
import { chromium } from "playwright-core";
import { root } from "../../site/scripts/bundle.js";
import { serve } from "../../site/scripts/server.js";
import { Playground } from "./playground.js";

export const site = join(root, "dist/site");

export const example = (name) => readFileSync(join(root, `site/examples/${name}.ll`), "utf8");
export const testdata = (name) => readFileSync(join(root, "test/browser/testdata", name), "utf8");

export function findProgram(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** Declares a test that needs outside programs or files. Without one it is skipped, but fails in CI. */
export function testWith(needs, name, body) {
  const missing = needs.find((need) => !findProgram(need) && !existsSync(join(root, need)));
  const reason = missing && `${missing} is not installed`;
  if (missing && process.env.CI) nodeTest(name, () => assert.fail(reason));
  else nodeTest(name, { skip: reason }, body);
}

export function launchChromium() {
  return chromium.launch({
    executablePath: findProgram("chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

let browser;
let declared = 0;

/** Declares a test in Chromium. Its body gets the test's context, and a function that makes a visit. */
export function test(name, body, needs = []) {
  if (declared++ === 0) after(() => browser?.close());
  testWith(["chromium", ...needs], name, async (t) => {
    browser ??= await launchChromium();
    const page = (url, options) => visitPage(t, url, options);
    await body(
      Object.assign((options) => visit(t, options), { page }),
      t,
    );
  });
}

/** Serves the site from a sub-path and opens it. */
async function visit(t, { folder = site, prepare, ...options } = {}) {
  const server = await serve(folder, { base: "/tools/ll2spv/" });
  const context = await newProfile(t, options);
  t.after(server.close);
  await prepare?.(context, server);
  return Playground.open(context, server);
}

/** Opens some other page. */
async function visitPage(t, url, options) {
  const page = await (await newProfile(t, options)).newPage();
  await page.goto(url);
  return page;
}

/** An uncaught error in it fails the test. */
async function newProfile(t, options) {
  const context = await browser.newContext({
    viewport: { width: 1440, height: 900 },
    serviceWorkers: "block",
    ...options,
  });
  const errors = [];
  context.on("weberror", (event) => errors.push(event.error().message));
  context.setDefaultTimeout(90_000);
  t.after(() => context.close());
  t.after(() => assert.deepEqual(errors, []));
  return context;
}

/** Polls until a check stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "ll2spv-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function run(program, args, input) {
  return execFileSync(program, args, { cwd: root, input, maxBuffer: Infinity, stdio: "pipe" });
}

/** What the native command makes of a source. */
export function command(source, ...flags) {
  return run("go", ["run", "./cmd/ll2spv", "-", "-o", "-", ...flags], source);
}

export function validate(binary, target) {
  run("spirv-val", ["--target-env", target === "opencl" ? "spv1.4" : "vulkan1.1", "-"], binary);
}

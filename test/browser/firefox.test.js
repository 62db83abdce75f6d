import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { serve } from "../../site/scripts/server.js";
import { findProgram, site, testWith } from "./harness.js";
import { element, script, serveFolder, servePage } from "./pages.js";

async function openFirefox(t) {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findProgram("firefox-esr") });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  return page;
}

testWith(["firefox-esr"], "Firefox compiles, draws, saves and works offline", async (t) => {
  const server = await serve(site, { base: "/tools/ll2spv/" });
  t.after(() => server.close());
  const page = await openFirefox(t);
  const sees = (selector, text) =>
    page.waitForFunction(
      (s, text) => document.querySelector(s)?.textContent.includes(text),
      {},
      selector,
      text,
    );

  await page.goto(server.url);
  await sees('[aria-label="SPIR-V disassembly"]', "OpFMul");
  await page.select('[aria-label="Target"]', "opencl");
  await sees("footer", "Saved");
  await sees("footer", "Ready offline");

  server.close();
  await page.reload();
  await sees('[aria-label="SPIR-V disassembly"]', "OpEntryPoint Kernel");
  await page.click('[role="tab"]:nth-child(3)');
  await sees(".block", "entry");
  assert.equal((await page.$$(".block")).length, 3);
});

testWith(["firefox-esr"], "Firefox runs an embed from another origin, in a dark page", async (t) => {
  const { url } = await serveFolder(t, site, { "Access-Control-Allow-Origin": "*" });
  const host = await servePage(
    t,
    `<style>body { color: #eee }</style>${script(url)}${element('view="run"')}`,
  );
  const page = await openFirefox(t);
  await page.goto(host.url);
  const find = (selector) =>
    page.waitForFunction(
      (s) => document.querySelector("ll2spv-playground").shadowRoot?.querySelector(s),
      {},
      selector,
    );
  await (await find(".run .primary")).click();
  const changed = await find("mark");
  const seen = await changed.evaluate((mark) => [mark.textContent, getComputedStyle(mark).colorScheme]);
  assert.deepEqual(seen, ["3", "dark"]);
});

import assert from "node:assert/strict";
import puppeteer from "puppeteer-core";
import { serve } from "../../site/scripts/server.js";
import { findProgram, site, testWith } from "./harness.js";

testWith(["firefox-esr"], "Firefox compiles, draws, saves and works offline", async (t) => {
  const server = await serve(site, { base: "/tools/ll2spv/" });
  t.after(() => server.close());
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findProgram("firefox-esr") });
  t.after(() => browser.close());
  const page = await browser.newPage();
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

import { readFile } from "node:fs/promises";

/** One tab of the playground, used as a person would. */
export class Playground {
  static async open(context, server, fragment = "") {
    const page = await context.newPage();
    await page.goto(server.url + fragment);
    const playground = new Playground(page, server);
    await playground.compiled();
    return playground;
  }

  /** `scope` picks an embed out of a page. */
  constructor(page, server, scope = page) {
    this.page = page;
    this.scope = scope;
    this.server = server;
    this.source = scope.getByRole("textbox", { name: "LLVM IR source" });
    this.disassembly = scope.getByRole("textbox", { name: "SPIR-V disassembly" });
    this.diff = scope.getByRole("textbox", { name: "IR before and after" });
    this.name = page.getByLabel("Project name");
    this.diagnostics = scope.getByRole("list", { name: "Diagnostics" });
    this.notices = page.getByRole("log", { name: "Notices" });
    this.projectNames = page.locator(".projects strong");
  }

  newTab(fragment) {
    return Playground.open(this.page.context(), this.server, fragment);
  }

  button(name) {
    return this.scope.getByRole("button", { name, exact: true });
  }

  /** Waits until an element holds a text. */
  sees(locator, hasText) {
    return locator.filter({ hasText }).first().waitFor();
  }

  /** Waits for a kernel's SPIR-V. Its entry point is at the top, which may have scrolled away. */
  async listsKernel(name) {
    await this.compiled();
    await this.disassembly.evaluate((listing) => listing.parentElement.scrollTo(0, 0));
    await this.sees(this.disassembly, `"${name}"`);
  }

  compiled() {
    return this.scope.locator('.output[aria-busy="false"]').waitFor();
  }

  saved() {
    return this.sees(this.page.locator(".save-state"), /^Saved$/);
  }

  showTab(name) {
    return this.scope.getByRole("tab", { name }).click();
  }

  choose(label, value) {
    return this.scope.getByLabel(label, { exact: true }).selectOption(value);
  }

  async openExample(title) {
    await this.button("Examples").click();
    await this.page.getByRole("dialog").getByText(title, { exact: true }).click();
    await this.compiled();
  }

  /** Presses Run, and waits for the result. */
  async run() {
    await this.compiled();
    await this.button("Run").click();
    await this.sees(this.scope.locator(".run-state"), "instruction");
  }

  /** Replaces the source. */
  async paste(text) {
    await this.source.press("Control+a");
    await this.source.evaluate((editor, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    }, text);
  }

  /** Adds a line at the top of the source. */
  async prepend(line) {
    await this.source.press("Control+Home");
    await this.page.keyboard.insertText(`${line}\n`);
  }

  /** Drops a file on the editor. */
  drop(name, contents) {
    return this.source.evaluate(
      (editor, [name, base64]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
        editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, Buffer.from(contents).toString("base64")],
    );
  }

  /** Presses a button, and returns the file that it saves. */
  async download(button = this.button("Download .spv")) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    return readFile(await download.path());
  }

  async downloadOther(label) {
    await this.button("Other downloads").click();
    return (await this.download(this.page.getByRole("button", { name: label }))).toString();
  }

  /** The projects as "Export all" writes them, newest first. */
  async exportAll() {
    await this.button("Projects").click();
    const file = await this.download(
      this.page.getByRole("dialog").getByRole("button", { name: "Export all" }),
    );
    await this.button("Close").click();
    return JSON.parse(file).projects;
  }
}

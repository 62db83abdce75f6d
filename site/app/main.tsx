import { render } from "preact";
import { messageOf } from "../views/format.ts";
import { App } from "./app.tsx";
import { openFiles } from "./files.ts";
import { keepOffline } from "./offline.ts";
import { restoreTheme } from "./theme.ts";
import { host, progress, session, start } from "./workspace.ts";

function acceptDrops() {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void openFiles(event.dataTransfer.files);
  });
}

async function main(splash: Element) {
  restoreTheme();
  progress.subscribe((fraction) => splash.querySelector("progress")?.setAttribute("value", `${fraction}`));
  await host.module();
  await start();
  splash.remove();
  render(<App />, document.body);
  session.name.subscribe((name) => (document.title = `${name} · ll2spv`));
  acceptDrops();
  void keepOffline();
}

const splash = document.querySelector(".splash") as Element;
main(splash).catch((error) => splash.querySelector("p")?.replaceChildren(messageOf(error)));

import { render } from "preact";
import { messageOf } from "../views/format.ts";
import { App } from "./app.tsx";
import { acceptDrops } from "./files.ts";
import { keepOffline } from "./offline.ts";
import { restoreTheme } from "./theme.ts";
import { host, progress, session, start } from "./workspace.ts";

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

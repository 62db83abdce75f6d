import { type Example, examples } from "../examples/index.ts";
import { targetNames } from "../projects/settings.ts";
import { closeDialog, Dialog } from "./dialog.tsx";
import { openExample } from "./workspace.ts";

export function Gallery() {
  const open = (example: Example) => {
    closeDialog();
    openExample(example);
  };
  return (
    <Dialog title="Examples">
      <div class="gallery">
        <div>
          {[...new Set(examples.map(({ group }) => group))].map((group) => (
            <section key={group}>
              <h3>{group}</h3>
              {examples
                .filter((example) => example.group === group)
                .map((example) => (
                  <button key={example.title} type="button" class="item" onClick={() => open(example)}>
                    <span>
                      <strong>{example.title}</strong> <span class="tag">{targetNames[example.target]}</span>
                    </span>
                    <span class="muted">{example.sentence}</span>
                  </button>
                ))}
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}

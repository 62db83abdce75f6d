import { signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../views/controls.tsx";

/** The dialog that is open. */
export const dialog = signal<VNode | undefined>(undefined);

export function closeDialog() {
  document.querySelector("dialog")?.close();
}

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog
      ref={element}
      aria-label={title}
      onClose={() => (dialog.value = undefined)}
      onPointerDown={(event) => event.target === element.current && closeDialog()}
    >
      <div class="bar head">
        <h2 class="grow">{title}</h2>
        <IconButton icon="close" label="Close" onClick={closeDialog} />
      </div>
      {children}
    </dialog>
  );
}

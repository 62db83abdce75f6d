import type { Target } from "../compiler/types.ts";
import { targetNames } from "../projects/settings.ts";
import { Select } from "../views/controls.tsx";
import type { Session } from "./session.ts";

/** Changing the target restores its own pipeline. */
export function TargetSelect({ session }: { session: Session }) {
  return (
    <Select
      label="Target"
      value={session.settings.value.target}
      options={Object.entries(targetNames) as [Target, string][]}
      onChange={(target) => session.resetPipeline({ target })}
    />
  );
}

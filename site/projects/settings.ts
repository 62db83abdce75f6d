import type { Options, Target } from "../compiler/types.ts";

/** A pass in an edited pipeline. One that is switched off keeps its place. */
export interface Stage {
  name: string;
  enabled: boolean;
}

/** How a source is compiled. Without a `pipeline`, the target's own is used. */
export interface Settings extends Omit<Options, "passes"> {
  target: Target;
  pipeline?: Stage[];
}

export const targetNames: Record<Target, string> = {
  auto: "Auto",
  vulkan: "Vulkan",
  opencl: "OpenCL",
  renderscript: "RenderScript",
};

export function optionsOf({ pipeline, ...options }: Settings): Options {
  return { ...options, passes: pipeline?.filter((stage) => stage.enabled).map((stage) => stage.name) };
}

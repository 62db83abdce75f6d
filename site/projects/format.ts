// The stored form of a project, which database records, export files and links share.

import { type Settings, type Stage, targetNames } from "./settings.ts";

export const formatVersion = 1;

export interface Project {
  name: string;
  source: string;
  settings: Settings;
  /** The launch file that runs the kernel. */
  launch?: object;
}

export function writeProject({ name, source, settings, launch }: Project) {
  return { version: formatVersion, name, source, ...settings, launch };
}

type Check = (value: unknown) => boolean;

const isString: Check = (value) => typeof value === "string";
const isBoolean: Check = (value) => typeof value === "boolean";
const isStage = (stage?: Partial<Stage>) => isString(stage?.name) && isBoolean(stage?.enabled);
const optional = (check: Check) => (value: unknown) => value === undefined || check(value);

const settingChecks: Record<keyof Settings, Check> = {
  target: (value) => Object.keys(targetNames).includes(value as string),
  pipeline: optional((value) => Array.isArray(value) && value.every(isStage)),
  stopAtIR: optional(isBoolean),
  spirvVersion: optional(isString),
  fastMath: optional(isBoolean),
  debugLines: optional(isBoolean),
};

const fieldChecks: Record<string, Check> = {
  ...settingChecks,
  name: isString,
  source: isString,
  launch: optional((value) => value instanceof Object),
};

/** Checks a stored project, which may come from anyone. */
export function readProject(stored: unknown): Project {
  const fields = checkVersion(stored);
  const wrong = Object.entries(fieldChecks).find(([field, check]) => !check(fields[field]));
  if (wrong) throw new Error(`Its ${wrong[0]} is not valid.`);
  const { name, source, launch } = fields;
  const settings = Object.fromEntries(Object.keys(settingChecks).map((key) => [key, fields[key]]));
  return { name, source, settings, launch } as unknown as Project;
}

function checkVersion(stored: unknown) {
  const fields: Record<string, unknown> = Object(stored);
  if (typeof fields.version !== "number") throw new Error("It holds no project of this playground.");
  if (fields.version > formatVersion) {
    throw new Error("It was made by a newer version of the playground. Reload the page to update.");
  }
  return fields;
}

export function writeExport(projects: Project[]) {
  return `${JSON.stringify({ version: formatVersion, projects: projects.map(writeProject) }, null, 2)}\n`;
}

export function readExport(text: string) {
  const { projects } = checkVersion(JSON.parse(text));
  if (!Array.isArray(projects)) throw new Error("It is not an export of projects.");
  return projects.map(readProject);
}

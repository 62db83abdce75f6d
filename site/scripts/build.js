// Builds dist/site.

import { join } from "node:path";
import { buildRuntime, root } from "./bundle.js";
import { buildSite } from "./site.js";

await buildSite(await buildRuntime(), join(root, "dist/site"));

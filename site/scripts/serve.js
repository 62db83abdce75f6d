// Serves dist/site on the port in PORT.

import { join } from "node:path";
import { root } from "./bundle.js";
import { serve } from "./server.js";

const { url } = await serve(join(root, "dist/site"), { port: Number(process.env.PORT || 8080) });
console.log(`The playground is at ${url}`);

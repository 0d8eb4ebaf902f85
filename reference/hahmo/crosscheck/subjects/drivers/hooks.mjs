// Node.js calls `load` for each module. It lets a .js file be a module with no package.json,
// and lets the driver reach the functions that the subject does not export.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

export const isModule = (name, text) =>
  name.endsWith(".mjs") || /^\s*(export\b\s*[\w{*]|import\b\s*[\w{*"'])/m.test(text);

export async function load(url, context, next) {
  if (!/^file:.*\.m?js$/.test(url) || url.includes("/node_modules/")) return next(url, context);
  let source = readFileSync(new URL(url), "utf8");
  if (!isModule(url, source)) return next(url, context);
  if (url === pathToFileURL(process.env.HAHMO_SOURCE).href) {
    source += "\nexport const __hahmo = name => eval(name);";
  }
  return { format: "module", source, shortCircuit: true };
}

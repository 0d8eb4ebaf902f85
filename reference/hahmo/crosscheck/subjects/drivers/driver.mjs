// Load the subject, then run each request, a name and a program, and reply in JSON. See process.py.
import fs from "node:fs";
import modules from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { isModule } from "./hooks.mjs";

const { HAHMO_MAILBOX: mailbox, HAHMO_SOURCE: source, HAHMO_NAME: wanted } = process.env;
const AsyncFunction = (async () => {}).constructor;
const DECLARED = /^(?:async\s+)?(?:function[\s*]+|(?:const|let|var)\s+)([\w$]+)/gm;
const exported = new Map();
const routes = {}; // from the imported file to each export
let inFile = name => (0, eval)(name);

async function load() {
  const file = (process.env.HAHMO_SOURCE = fs.realpathSync(source));
  const text = fs.readFileSync(file, "utf8").replace(/^\uFEFF?#!.*/, "");
  let exports;
  if (isModule(file, text)) {
    modules.register("./hooks.mjs", import.meta.url);
    ({ __hahmo: inFile, ...exports } = await import(pathToFileURL(file)));
  } else {
    const module = { exports: {} };
    const scope = {
      module,
      exports: module.exports,
      require: modules.createRequire(file),
      __filename: file,
      __dirname: path.dirname(file),
    };
    const run = compileFunction(`${text}\nreturn name => eval(name);`, Object.keys(scope));
    inFile = run.call(module.exports, ...Object.values(scope));
    exports = { default: module.exports };
  }
  const { default: main, ...named } = exports;
  const offer = (name, value, route) => (exported.set(name, value), (routes[name] = route));
  if (typeof main === "function") {
    offer(["", "default"].includes(main.name) ? "f" : main.name, main, ".default");
    if (!wanted) return [...exported.keys()];
  }
  for (const [name, value] of Object.entries(main ?? {})) offer(name, value, `.default.${name}`);
  for (const [name, value] of Object.entries(named)) offer(name, value, `.${name}`);
  const names = [...exported.keys()].filter(isFunction);
  return names.length ? names : [...text.matchAll(DECLARED)].map(match => match[1]);
}

// The function at a dotted name, and the object that it belongs to.
function find(name) {
  const [first, ...rest] = name.split(".");
  let [owner, value] = [undefined, exported.has(first) ? exported.get(first) : inFile(first)];
  for (const key of rest) [owner, value] = [value, value[key]];
  return [value, owner];
}

function isFunction(name) {
  try {
    return typeof find(name)[0] === "function";
  } catch {
    return false;
  }
}

function parameters(name) {
  const [, single, several] = /^(?:async\s+)?([\w$]+)\s*=>|\(([^)]*)\)/.exec(find(name)[0]) ?? [];
  return (single ?? several ?? "").split(",").flatMap(text => /[\w$]+/.exec(text) ?? []);
}

async function encoded(promised, room) {
  const value = await promised;
  if (--room.left < 0) throw new RangeError("the result has over 100000 numbers");
  if (["number", "bigint", "boolean"].includes(typeof value) || value instanceof Number) {
    return Object.is(value, -0) ? "-0.0" : Number(value).toExponential();
  }
  if (value === null || typeof value !== "object") return JSON.stringify(`${value}`.slice(0, 400));
  const items = [];
  if (Symbol.iterator in value && !(value instanceof Map)) {
    for (const item of value) items.push(await encoded(item, room));
    return `[${items}]`;
  }
  if (value.toJSON) return encoded(value.toJSON(), room);
  for (const [key, item] of value instanceof Map ? value : Object.entries(value)) {
    items.push(`${JSON.stringify(String(key))}:${await encoded(item, room)}`);
  }
  return `{${items}}`;
}

async function reply(work) {
  const text = await work().catch(error => JSON.stringify({ error: String(error).slice(0, 400) }));
  fs.writeFileSync(`${mailbox}/reply.draft`, text);
  fs.renameSync(`${mailbox}/reply.draft`, `${mailbox}/reply`);
}

setInterval(() => {}, 1e9); // a promise that never settles is a hang, and not an exit
process.argv.splice(1, Infinity, "hahmo"); // the subject is not the main program
await reply(async () => {
  const own = source ? await load() : [];
  const names = (wanted ? [wanted] : own).filter(isFunction);
  const functions = Object.fromEntries(names.map(name => [name, parameters(name)]));
  return JSON.stringify({ functions, routes });
});
const [request, clock] = [`${mailbox}/request`, new Int32Array(new SharedArrayBuffer(4))];
for (;;) {
  for (let pause = 0.2; !fs.existsSync(request); pause = Math.min(pause * 1.1, 20)) {
    Atomics.wait(clock, 0, 0, pause);
  }
  const [name, ...lines] = fs.readFileSync(request, "utf8").split("\n");
  fs.unlinkSync(request);
  await reply(async () => {
    const [f, owner] = find(name);
    const result = new AsyncFunction("f", lines.join("\n"))(owner ? f.bind(owner) : f);
    return `{"result":${await encoded(result, { left: 100000 })}}`;
  });
}

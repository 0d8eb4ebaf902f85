// Test a function on a file that `hahmo vectors` wrote. See docs/vectors.md.
//   node run-vectors.mjs vectors/covariance.json mine.mjs covariance
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const flat = (x) => (typeof x === "object" ? Object.values(x).flatMap(flat) : [x]);
const dot = (a, b) => a.reduce((sum, x, i) => sum + x * b[i], 0);

function passes(answer, { expected, tolerance, admissible, margins }) {
  const got = flat(answer), want = flat(expected);
  if (got.length !== want.length || got.some((x) => typeof x !== "number")) return false;
  if (admissible) return got.every((label, i) => admissible[i].includes(label));
  if (margins) {
    const top = Math.max(...got.map(Math.abs));
    return top < Infinity && margins.every((m) => dot(m, got) > -tolerance * top);
  }
  const allowed = [expected].flat().flatMap((item, i) => flat(item).map(() => tolerance[i] ?? tolerance));
  return got.every((x, i) => x === want[i] || Math.abs(x - want[i]) <= allowed[i]);
}

const [file, source, exported = "default"] = process.argv.slice(2);
if (!source) throw new Error("usage: node run-vectors.mjs FILE MODULE [FUNCTION]");
const infinities = (_, x) => (x === "Infinity" || x === "-Infinity" ? Number(x) : x);
const { format, parameters, cases } = JSON.parse(readFileSync(file, "utf8"), infinities);
if (format !== 1) throw new Error(`unknown format ${format}`);
const f = (await import(pathToFileURL(source)))[exported];

let failed = 0;
for (const test of cases) {
  try {
    const answer = await f(...parameters.map((name) => test.arguments[name]));
    if (!passes(answer, test)) throw new Error("wrong answer");
  } catch (error) {
    console.log(`FAIL ${test.name}: ${error.message} (${test.purpose})`);
    failed++;
  }
}
console.log(`${cases.length - failed} of ${cases.length} cases pass`);
process.exitCode = failed ? 1 : 0;

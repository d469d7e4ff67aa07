// Runs precompile.py under Pyodide: only that Python can write the bytecode that it will read.
// Arguments: Pyodide's folder, and the folder of staged files.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, staged] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/staged", staged);
try {
  pyodide.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

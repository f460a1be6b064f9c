// Runs a Python script in Pyodide: node pyodide.cjs ROOT SCRIPT ARGUMENTS...
// ROOT is mounted at /project, and the other paths are relative to it.
const { loadPyodide } = require("pyodide");

const [root, ...command] = process.argv.slice(2);
loadPyodide().then((pyodide) => {
  pyodide.mountNodeFS("/project", root);
  pyodide.runPython(`
import os, runpy, sys
sys.dont_write_bytecode = True
os.chdir("/project")
sys.path.insert(0, "/project")
sys.argv = ${JSON.stringify(command)}
runpy.run_path(sys.argv[0])
`);
});

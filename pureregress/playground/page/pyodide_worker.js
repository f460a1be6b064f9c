// Pyodide, with the package in it. It tells of its progress, and then answers each question.

import { PYODIDE } from "./pyodide_address.js";

const MEGABYTES = 12; // A little under what is fetched, unpacked. Only the progress bar needs it.
const plainFetch = fetch;
const fail = (error) => postMessage({ failure: error.message });
let received = 0;
const percent = () => Math.min(Math.floor((100 * received) / MEGABYTES), 100);

/** Pyodide reports neither its progress nor a failed download, so its fetches are watched. */
async function watchedFetch(address, options) {
  const name = String(address).split("/").pop();
  const response = await plainFetch(address, options).catch(() => null);
  if (response?.ok) count(response.clone().body.getReader()).catch(fail);
  else fail(new Error(`${name} could not be fetched`));
  return response;
}

async function count(reader) {
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const before = percent();
    received += part.value.length / 1e6;
    const text = percent() < 100 ? `Fetching Python: ${percent()}%` : "Starting Python…";
    if (percent() > before) postMessage({ text, share: (0.7 * percent()) / 100 });
  }
}

async function load() {
  self.fetch = watchedFetch;
  const home = new URL(PYODIDE, location.href).href;
  const { loadPyodide } = await import(`${home}pyodide.mjs`);
  const archive = await (await fetch("pureregress.zip", { cache: "no-cache" })).arrayBuffer();
  const pyodide = await loadPyodide({ indexURL: home });
  postMessage({ text: "Loading pureregress…", share: 0.9 });
  pyodide.unpackArchive(archive, "zip");
  return pyodide.pyimport("pureregress.playground.api").answer;
}

load().then((answer) => {
  onmessage = ({ data }) => {
    try {
      postMessage({ reply: answer(data) });
    } catch (error) {
      const cause = error.message.trim().split("\n").pop();
      postMessage({ reply: JSON.stringify({ error: `Python failed: ${cause}` }) });
    }
  };
  postMessage({ ready: true, text: "" });
}, fail);

// Ask Python's `answer`: over HTTP if the page is served, or else in a Pyodide worker.

import { byId } from "./elements.js";
import { PYODIDE } from "./pyodide_address.js";

const STOPPED = "The playground's server does not answer. Run “pureregress playground” again.";
const TOO_LONG = "this is more text than the playground can take";
const MAX_REQUEST = 64_000; // Bytes. The server would hang up on more, and give no reason.
const PATIENCE = 40_000; // Milliseconds with no progress, before the page says what to do.
let send = post;

async function post(question) {
  const response = await fetch("answer", { method: "POST", body: question }).catch(() => null);
  status(response?.ok ? "" : STOPPED, { failed: true });
  return response?.ok ? response.text() : JSON.stringify({ error: STOPPED });
}

function status(text, { share, failed = false } = {}) {
  byId("status").hidden = !text;
  byId("status").className = failed ? "failed" : "";
  byId("status-text").textContent = text;
  byId("status-progress").hidden = share === undefined;
  byId("status-progress").value = share ?? 0;
  byId("status-retry").hidden = !failed;
}

function advice(cause) {
  const home = new URL(PYODIDE, location.href);
  const remedy =
    home.origin === location.origin
      ? "If it still fails, ask whoever made this site to upload its pyodide folder whole, to a " +
        "host that serves .mjs files as JavaScript and .wasm files as WebAssembly."
      : `If your network blocks ${home.host}, ask your teacher for a site that holds its own ` +
        "Python: “pureregress playground --out DIR --pyodide DIR” writes one.";
  return `Python did not start. Check your connection, and try again.\n\n${remedy}\n\n(${cause})`;
}

/** Resolves once Python can answer. If it never can, the page says why. */
export function connect() {
  status("");
  byId("status-retry").onclick = () => location.reload();
  if (!PYODIDE) return Promise.resolve();
  const worker = new Worker("pyodide_worker.js", { type: "module" });
  const waiting = []; // The worker answers in order.
  let watch;
  const fail = (cause) => {
    worker.terminate();
    clearTimeout(watch);
    status(advice(cause), { failed: true });
  };
  const progress = (text, share) => {
    status(text, { share });
    clearTimeout(watch);
    if (text) watch = setTimeout(status, PATIENCE, advice("it is taking very long"), { failed: true });
  };
  send = (question) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      worker.postMessage(question);
    });
  progress("Fetching Python. Only the first visit is slow.", 0);
  return new Promise((resolve) => {
    worker.onerror = (event) => fail(event.message ?? "its worker could not be loaded");
    worker.onmessage = ({ data }) => {
      if (data.reply) waiting.shift()(data.reply);
      else if (data.failure) fail(data.failure);
      else progress(data.text, data.share);
      if (data.ready) resolve();
    };
  });
}

export async function ask(request) {
  const question = JSON.stringify(request);
  if (new Blob([question]).size > MAX_REQUEST) return { error: TOO_LONG };
  return JSON.parse(await send(question));
}

/**
 * Make a function that sends a request and passes the reply to `show`. One request is sent at a
 * time, and only the newest waits behind it, so a slider never builds a queue and no reply overtakes
 * another. `show` is also told whether a newer request is waiting. The function's promise resolves
 * when the newest reply has been shown.
 */
export function inTurn(place, show) {
  let newest, working;
  async function work() {
    place.setAttribute("aria-busy", true);
    try {
      while (newest) {
        const asked = newest;
        newest = undefined;
        const reply = await ask(asked);
        show(reply, asked, newest !== undefined);
      }
    } finally {
      working = undefined;
      place.setAttribute("aria-busy", false);
    }
  }
  return (request) => {
    newest = request;
    return (working ??= work());
  };
}

/** Make a function that runs each action given to it once the earlier ones have finished. */
export function inOrder(place) {
  let last = Promise.resolve();
  return (action) => {
    place.setAttribute("aria-busy", true);
    const done = last.then(action).catch(reportError).then(() => {
      if (last === done) place.setAttribute("aria-busy", false);
    });
    last = done;
  };
}

// All that the page remembers. It is text, and it lives in the address, after the #.

import { byId, notes } from "./elements.js";

const DEFAULTS = {
  tab: "practise",
  // Practise
  topic: "solve", size: "3", number: "1", steps: "", hints: "0", solution: "",
  move: "combine", row: "2", other: "1", sign: "subtract", by: "divide", factor: "", draft: "",
  answer: "", part1: "", part2: "", part3: "", part4: "", checked: "",
  // Solve
  method: "solve", matrix: "1 2 1 | 2\n3 8 1 | 12\n0 4 1 | 2",
  // Fit
  sample: "wave", points: "", xview: "", yview: "",
  family: "polynomial", degree: "5", width: "0.1", alpha: "0.001",
  pace: "0.85", b: "-0.8", w: "-0.3", standard: "", epoch: "0",
};
const BURST = 30; // Browsers refuse to change the address much more often than this in 10 s.

export const state = {};
let writes = [];
let waiting;
let dropped = [];

function read() {
  // A link may have been cut off in the middle of an escape, such as %0A.
  const given = new URLSearchParams(location.hash.slice(1).replace(/%\w?$/, ""));
  for (const name in DEFAULTS) state[name] = given.get(name) ?? DEFAULTS[name];
}

/** Whether the address gives any of these a value other than its default. */
export const isSet = (...names) => names.some((name) => state[name] !== DEFAULTS[name]);

/** These values of the state. */
export const pick = (...names) => Object.fromEntries(names.map((name) => [name, state[name]]));

/** The address of a page that holds these values. */
export const link = (values) => `${location.href.split("#")[0]}#${new URLSearchParams(values)}`;

function write() {
  const changed = Object.keys(DEFAULTS).filter((name) => state[name] !== DEFAULTS[name]);
  history.replaceState(null, "", link(pick(...changed)));
  writes.push(Date.now());
  clearTimeout(waiting);
  waiting = undefined;
}

/** Change the state, its fields and the address. While a control is `moving`, the address waits. */
export function update(changes, { moving = false } = {}) {
  for (const [name, value] of Object.entries(changes)) state[name] = String(value);
  showFields();
  writes = writes.filter((time) => time > Date.now() - 10_000);
  if (!moving && writes.length < BURST) write();
  else waiting ??= setTimeout(write, 400);
}

/** Before work is cleared away, let the Back button bring it back. */
export function keepForBack() {
  write();
  history.pushState(null, "", location.href);
}

/** Say what else had to be left out of a damaged link, or with no `text`, clear those notes. */
export function tellDropped(text) {
  dropped = text ? [...dropped, text] : [];
  notes(byId("dropped"), { warnings: dropped });
}

/** If a value that only a link can set was refused, use the default. Tell whether it was. */
export function dropDamaged(name) {
  if (name === "number" || state[name] === DEFAULTS[name]) return false; // A number is typed.
  tellDropped(`This link is damaged. Its “${name}” could not be read, and was dropped.`);
  update({ [name]: DEFAULTS[name] });
  return true;
}

const fields = () => [...document.querySelectorAll("[data-state]")];
export const field = (name) => document.querySelector(`[data-state=${name}]`);

function showFields() {
  for (const element of fields()) {
    const value = state[element.dataset.state];
    if (element.type === "radio") element.checked = element.value === value;
    else if (element.type === "checkbox") element.checked = Boolean(value);
    else if (element.value !== value) element.value = value;
  }
}

/** Keep each field that has a `data-state` in the state, unless its tab sets its own `oninput`. */
export function bindFields() {
  for (const element of fields()) {
    element.oninput = () => update({ [element.dataset.state]: element.value });
  }
  showFields();
}

/** Call `show` when a link is pasted over the address, or the Back button brings another. */
export function onNewAddress(show) {
  addEventListener("hashchange", () => {
    read();
    tellDropped();
    showFields();
    show();
  });
}

// A write that is still waiting belongs to the address that Back has just left.
addEventListener("popstate", () => {
  clearTimeout(waiting);
  waiting = undefined;
});
for (const rest of ["change", "pointerup", "keyup"]) {
  addEventListener(rest, () => waiting && update({}));
}
read();

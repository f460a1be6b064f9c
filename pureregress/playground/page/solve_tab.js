// The Solve tab: the steps follow the matrix as it is typed.

import { inTurn } from "./ask_python.js";
import { layOut } from "./worked_steps.js";
import { byId, copies, notes } from "./elements.js";
import { dropDamaged, field, keepForBack, state, update } from "./state.js";

const SYSTEM = "1 2 1 | 2\n3 8 1 | 12\n0 4 1 | 2";
const SQUARE = "2 1 1\n4 3 3\n8 7 9";
const WIDE = "1 2 0 3\n2 4 1 8\n1 2 1 5";
const EXAMPLES = new Map([
  ["solve", SYSTEM],
  ["back-substitution", SYSTEM],
  ["rref", WIDE],
  ["subspaces", WIDE],
  ["projection", "1 0 | 6\n1 1 | 0\n1 2 | 0"],
  ["gram-schmidt", "1 2 3\n-1 0 -3\n0 -2 3"],
  ["eigen", "2 0 0\n1 3 1\n1 1 3"],
]);
const PAUSE = 250; // Milliseconds after a key, so that a half-typed row is not called wrong.
let typing;

const example = () => EXAMPLES.get(state.method) ?? SQUARE;
const isExample = () => [SQUARE, ...EXAMPLES.values()].includes(state.matrix);

const request = inTurn(byId("solve"), (reply, _, outdated) => {
  if (outdated) return;
  if (reply.field === "topic" && dropDamaged("method")) return show();
  notes(byId("solve-notes"), state.matrix.trim() ? reply : {});
  field("matrix").setAttribute("aria-invalid", Boolean(reply.error));
  byId("worked").hidden = Boolean(reply.error);
  byId("steps").replaceChildren(...layOut(reply.blocks ?? []));
  byId("latex").textContent = reply.latex ?? "";
});

export function show() {
  clearTimeout(typing);
  return request({ task: "solve", topic: state.method, matrix: state.matrix });
}

export function start() {
  field("matrix").oninput = ({ target }) => {
    update({ matrix: target.value });
    clearTimeout(typing);
    typing = setTimeout(show, PAUSE);
  };
  field("method").oninput = ({ target }) => {
    update({ method: target.value });
    if (isExample()) update({ matrix: example() });
    show();
  };
  byId("example").onclick = () => {
    if (!isExample()) keepForBack();
    update({ matrix: example() });
    show();
  };
  copies(byId("copy-latex"), () => show().then(() => byId("latex").textContent));
}

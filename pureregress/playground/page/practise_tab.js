// The Practise tab. A step joins the history only once the package has found it right.

import { inTurn } from "./ask_python.js";
import { layOut, step } from "./worked_steps.js";
import { byId, copies, enable, fillOptions, html, notes } from "./elements.js";
import { field, keepForBack, link, pick, state, update } from "./state.js";

const SYSTEM = "(1, 2, 3) or (3, 0, 1) + t(-2, 1, 0) or no solution";
const ANSWERS = new Map([
  ["inverse", "1 2; 3 4"],
  ["lu", "L = 1 0; 2 1, U = 3 4; 0 5"],
  ["det", "-6"],
  ["subspaces", "column: 1 2, null: 1 1 0; 0 2 1, row: …, left null: …"],
  ["projection", "(1, 2, 3)"],
  ["line-fit", "y = 1 + 2x"],
  ["gram-schmidt", "(1, 1, 0), (1, -1, 2)"],
  ["eigen", "λ = 2: (1, 0, 0), (0, 1, 0); λ = 5: (1, 1, 1)"],
]);
const UNTOUCHED = { hints: 0, factor: "", draft: "" };
const FRESH = { ...UNTOUCHED, steps: "", solution: "", answer: "", checked: "", row: 2, other: 1 };
let lastMatrix = "";

const steps = () => state.steps.split("\n").filter(Boolean);
const rowName = (number) => `R${"₀₁₂₃₄₅₆₇₈₉"[number] ?? ""}`;

const request = inTurn(byId("practise"), (reply, asked, outdated) => {
  if (outdated) return;
  const stepped = asked.steps !== state.steps;
  if (stepped) {
    const fault = reply.error ?? (!reply.work.verdict.ok && reply.work.verdict.message);
    if (fault) return notes(byId("step-notes"), { error: fault });
    update({ ...UNTOUCHED, steps: asked.steps });
  }
  if (reply.field === "answer") return notes(byId("answer-notes"), reply);
  notes(byId("practise-notes"), reply);
  byId("exercise").hidden = Boolean(reply.error);
  if (!reply.error) showExercise(reply);
  if (stepped) byId("step-notes").parentElement.scrollIntoView({ block: "nearest" });
});

function ask(changes = {}) {
  const exercise = pick("topic", "size", "number", "steps", "hints", "solution");
  request({ task: "practise", ...exercise, answer: state.checked && state.answer, ...changes });
}

export const show = () => ask();

function change(changes) {
  update(changes);
  ask();
}

function showExercise({ question, work, hint, verdict, solution }) {
  byId("question").replaceChildren(...layOut(question));
  byId("work").hidden = !work;
  byId("answer-hint").hidden = Boolean(work);
  if (work) showWork(work);
  byId("hint").replaceChildren(...layOut(hint));
  const examples = (ANSWERS.get(state.topic) ?? SYSTEM).split(/( or )/);
  const quoted = examples.map((text, k) => (k % 2 ? text : html("code", {}, text)));
  byId("answer-example").replaceChildren(...quoted);
  notes(byId("answer-notes"), verdict && { [verdict.ok ? "right" : "error"]: verdict.message });
  byId("reveal").setAttribute("aria-expanded", Boolean(solution));
  byId("reveal").textContent = solution ? "Hide the solution" : "Show the solution";
  byId("solution").replaceChildren(...layOut(solution ?? []));
}

function showWork({ history, text, verdict }) {
  const figures = history.map((now, k) => step(now.label, now.matrix, history[k - 1]?.matrix));
  byId("history").replaceChildren(html("div", { class: "run" }, ...figures));
  const rows = history[0].matrix.rows.map((_, i) => [i + 1, rowName(i + 1)]);
  for (const name of ["row", "other"]) {
    if (field(name).length !== rows.length) fillOptions(field(name), rows);
    field(name).value = state[name];
  }
  field("draft").rows = rows.length;
  lastMatrix = text;
  showMove();
  enable(byId("undo"), steps().length);
  const typed = steps().at(-1)?.startsWith("matrix");
  const kind = !verdict.ok ? "error" : verdict.finished ? "right" : "plain";
  notes(byId("step-notes"), kind !== "plain" || typed ? { [kind]: verdict.message } : {});
}

function showMove() {
  for (const element of document.querySelectorAll("[data-moves]")) {
    element.hidden = !element.dataset.moves.split(" ").includes(state.move);
  }
  byId("same-row").textContent = rowName(state.row);
  byId("apply").textContent = state.move === "type" ? "Mark it" : "Apply";
  if (state.move === "type" && !state.draft) update({ draft: lastMatrix });
}

function nextStep() {
  const { move, row, other, sign, by, factor, draft } = state;
  if (move === "type") return `matrix ${draft.trim().replaceAll("\n", ";")}`;
  if (move === "swap") return `swap ${row} ${other}`;
  return move === "scale" ? `${by} ${row} ${row} ${factor}` : `${sign} ${row} ${other} ${factor}`;
}

const onSubmit = (id, act) =>
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });

function begin(changes) {
  if (state.steps || state.answer) keepForBack();
  change({ ...FRESH, ...changes });
}

export function start() {
  for (const name of ["topic", "size", "number"]) {
    field(name).oninput = ({ target }) => begin({ [name]: target.value });
  }
  byId("next").onclick = () => begin({ number: (parseInt(state.number) || 0) + 1 });
  for (const element of [field("row"), ...document.getElementsByName("move")]) {
    element.addEventListener("input", showMove);
  }
  onSubmit("step-form", () => {
    ask({ steps: [...steps(), nextStep().trim()].join("\n"), hints: "0" });
  });
  byId("undo").onclick = () => change({ ...UNTOUCHED, steps: steps().slice(0, -1).join("\n") });
  byId("step-hint").onclick = () => change({ hints: 1 });

  onSubmit("answer-form", () => change({ checked: "yes" }));
  field("answer").oninput = ({ target }) => {
    update({ answer: target.value, checked: "" });
    notes(byId("answer-notes"));
  };
  field("answer").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    byId("answer-form").requestSubmit();
  };
  byId("answer-hint").onclick = () => change({ hints: (parseInt(state.hints) || 0) + 1 });
  byId("reveal").onclick = () => change({ solution: state.solution ? "" : "yes" });
  copies(byId("share"), () => link(pick("topic", "size", "number")));
}

// The Practise tab. A step joins the history once the package has found it right. A step that is
// wrong, or in doubt, stays in the form to be mended.

import { ask as askPython, inOrder, inTurn } from "./ask_python.js";
import { layOut, step } from "./worked_steps.js";
import { announce, byId, copies, enable, fillOptions, html, notes } from "./elements.js";
import { dropDamaged, field, keepForBack, link, pick, state, tellDropped, update } from "./state.js";

const BOXES = ["answer", "part1", "part2", "part3", "part4"];
const PURPOSES = {
  swap: "to bring a pivot into place",
  divide: "to make the pivot 1",
  subtract: "to clear an entry in the pivot's column",
};
const NO_STEP_LEFT = "No step is left. Read your answer from the last matrix.";
const MEND_OR_KEEP = "Mend the matrix and mark it again or, if you meant it, keep it.";
const ONE_LINE = ["determinant", "line", "prediction"];
const LONGEST = 1000; // Characters in one box. A longer text stays there, but is not sent.
const TOO_LONG = "This is too long to be marked: a box takes at most 1,000 characters.";
const UNTOUCHED = { hints: 0, factor: "", draft: "" };
const NO_ANSWER = Object.fromEntries([...BOXES, "checked"].map((name) => [name, ""]));
const FRESH = { ...UNTOUCHED, ...NO_ANSWER, steps: "", solution: "", row: 2, other: 1 };
let lastMatrix = "";
let progress = {}; // What the marker said of the steps so far.
let held; // The `note` on a step that was not taken, and the `step` itself if it may be kept.
let newestStep; // The step last applied, until it has been marked.
let awaited; // A selector for the place where the student expects the next reply.

const steps = () => state.steps.split("\n").filter(Boolean);
const rowName = (number) => `R${"₀₁₂₃₄₅₆₇₈₉"[number] ?? ""}`;
const tooLong = (box) => state[box].length > LONGEST;
const hasDraft = () => state.draft.trim() && state.draft.trim() !== lastMatrix.trim();
const exerciseKey = () => JSON.stringify(pick("topic", "size", "number"));

// The buttons act on the steps, so each must wait until the step before it has been marked.
const afterMarking = inOrder(byId("step-form"));

const request = inTurn(byId("practise"), (reply, asked, outdated) => {
  if (outdated || asked.steps !== state.steps) return;
  if (dropDamaged(reply.field)) return ask();
  showExercise(reply);
  if (awaited) reveal(awaited);
  awaited = undefined;
});

const reveal = (place) => document.querySelector(place)?.scrollIntoView({ block: "nearest" });

/** The request for the exercise as it stands. */
function currentRequest() {
  const exercise = pick("topic", "size", "number", "steps", "hints", "solution", "checked");
  const answers = BOXES.map((name) => [name, tooLong(name) ? "" : state[name]]);
  return { task: "practise", ...exercise, ...Object.fromEntries(answers) };
}

/** Ask for the exercise, and scroll this place into view when the reply comes. */
function ask(place) {
  awaited = place;
  request(currentRequest());
}

export function show() {
  held = undefined;
  ask();
}

function change(changes, place) {
  update(changes);
  ask(place);
}

/** Have a step marked, and take it or hold it. `form` is what the form held when it was applied. */
async function tryStep(step, form, { evenInDoubt = false } = {}) {
  const before = state.steps;
  const asked = { ...currentRequest(), steps: [...steps(), step].join("\n"), hints: "0" };
  const reply = await askPython(asked);
  if (exerciseKey() !== form.exercise || state.steps !== before) return; // The student has left.
  const { error, work } = reply;
  const fault = error || work.fault || (!work.verdict.ok && work.verdict.message);
  if (fault) hold({ note: { error: fault } });
  else if (!evenInDoubt && work.in_doubt) {
    hold({ note: { warnings: [work.verdict.message, MEND_OR_KEEP] }, step });
  } else {
    take(asked.steps, form);
    // The reply can be shown, unless the student has typed an answer since it was asked for.
    const isCurrent = Object.entries(currentRequest()).every(([name, it]) => it === asked[name]);
    if (isCurrent) showExercise(reply);
    else ask();
  }
  reveal(".bench");
}

function hold(attempt) {
  held = attempt;
  showProgress();
}

/** Make these the steps, and clear the form, except for what has been typed for the next step. */
function take(newSteps, form) {
  if (form.move !== "type" && hasDraft()) keepForBack();
  const used = ["factor", "draft"].filter((name) => state[name] === form[name]);
  held = undefined;
  update({ ...Object.fromEntries(used.map((name) => [name, ""])), hints: 0, steps: newSteps });
}

function showExercise({ error, topic, question, work, parts, verdict, solution }) {
  notes(byId("practise-notes"), { error });
  byId("exercise").hidden = Boolean(error);
  if (error) return;
  if (topic !== state.topic) update({ topic }); // An older link may hold a topic's former name.
  byId("question").replaceChildren(...layOut(question));
  byId("work").hidden = !work;
  byId("answer-hint").hidden = Boolean(work);
  if (work?.fault) dropSteps(work.history.length - 1, work.fault);
  if (work) showWork(work);
  const hints = Number(state.hints);
  announce(byId("step-hints"), layOut(hints && work ? [stepHint(work.next)] : []));
  announce(byId("answer-hints"), layOut(hints && !work ? opening(solution, hints) : []));
  showParts(parts);
  const kind = verdict?.ok ? "right" : verdict?.readable ? "error" : "plain";
  const message = verdict && BOXES.some(tooLong) ? { plain: TOO_LONG } : { [kind]: verdict?.message };
  notes(byId("answer-notes"), message);
  byId("reveal").setAttribute("aria-expanded", Boolean(state.solution));
  byId("reveal").textContent = state.solution ? "Hide the solution" : "Show the solution";
  byId("solution").replaceChildren(...layOut(state.solution ? solution : []));
}

/** A sentence on what the library would do next, from where the student is. */
function stepHint(next) {
  if (!next) return { kind: "sentence", parts: [{ text: NO_STEP_LEFT }] };
  const parts = [{ text: "Try " }, next.formula, { text: `, ${PURPOSES[next.name]}.` }];
  return { kind: "sentence", parts };
}

/** The first sentences of the worked solution, each with its matrices. */
function opening(blocks, sentences) {
  const starts = [...blocks.keys()].filter((k) => blocks[k].kind === "sentence");
  return blocks.slice(0, starts[sentences]);
}

/** A link was cut short or changed. Keep the steps that could be read. */
function dropSteps(kept, fault) {
  const [first, last] = [kept + 1, steps().length];
  const which = first === last ? `Step ${first} was` : `Steps ${first} to ${last} were`;
  tellDropped(`This link is damaged. ${which} dropped: ${fault}`);
  update({ steps: steps().slice(0, kept).join("\n") });
}

/** One box for each part of the answer, and under it, how its text is read. */
function showParts(given) {
  // An older link holds even an answer of several parts as one text.
  const parts = given.length > 1 && state.answer ? [{ box: "answer", name: "all parts" }] : given;
  const layout = JSON.stringify(parts.map(({ box, name }) => [box, name]));
  if (byId("parts").dataset.layout !== layout) {
    byId("parts").dataset.layout = layout;
    byId("parts").replaceChildren(...parts.map(answerBox));
  }
  for (const part of parts) byId(`${part.box}-echo`).replaceChildren(...echo(part));
}

function echo({ box, form, read, fault }) {
  const help = (...words) => html("p", { class: "help" }, ...words);
  if (tooLong(box)) return [help(TOO_LONG)];
  if (form && !state[box].trim()) return [help("Write it like ", html("code", {}, form))];
  return read ? [help("Read as"), ...layOut(read)] : [help(fault ?? "")];
}

/** A word gets a capital. A symbol keeps its case, since a and A are different things. */
const title = (name) => (name.length > 2 ? name[0].toUpperCase() + name.slice(1) : name);

function answerBox({ box, name }) {
  const named = { id: box, "data-state": box, "aria-describedby": `${box}-echo` };
  const area = html("textarea", { ...named, spellcheck: false, autocapitalize: "off" }, state[box]);
  area.oninput = () => change({ [box]: area.value, checked: "" });
  // Enter starts the next row of a matrix, or the next vector. There it takes Ctrl to submit.
  area.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || ONE_LINE.includes(name))) return;
    event.preventDefault();
    byId("answer-form").requestSubmit();
  };
  const reading = html("div", { id: `${box}-echo`, class: "echo maths" });
  return html("div", {}, html("label", {}, title(name), area), reading);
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
  lastMatrix = text.replace(/[[\]]/g, "");
  showMove();
  const typed = steps().some((each) => each.startsWith("matrix"));
  const kind = !verdict.ok ? "error" : verdict.finished ? "right" : "plain";
  progress = kind !== "plain" || typed ? { [kind]: verdict.message } : {};
  showProgress();
}

function showProgress() {
  notes(byId("step-notes"), held?.note ?? progress);
  enable(byId("undo"), held || steps().length);
  offerToKeep();
}

/** A step in doubt can be kept for as long as the form holds it. */
function offerToKeep() {
  byId("keep").hidden = held?.step !== nextStep();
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
  const { move, row, other, sign, by, draft } = state;
  const factor = state.factor.trim();
  if (move === "type") return `matrix ${draft.replaceAll("\n", "\r")}`;
  if (move === "swap") return `swap ${row} ${other}`;
  return move === "scale" ? `${by} ${row} ${row} ${factor}` : `${sign} ${row} ${other} ${factor}`;
}

/** What the student has yet to choose. So a second click on Apply adds no step of its own. */
function missingChoice() {
  if (state.move === "type") return !hasDraft() && "Change the matrix to make your next step.";
  if (state.move !== "swap") return !state.factor.trim() && "Type a factor for your next step.";
  return nextStep() === steps().at(-1) && "You have just swapped those rows. Undo swaps them back.";
}

function apply(how) {
  const step = nextStep();
  if (step === newestStep) return; // A double click.
  const missing = missingChoice();
  if (missing) {
    notes(byId("step-notes"), { ...progress, warnings: [missing] });
    return reveal("#step-notes");
  }
  const form = { ...pick("move", "factor", "draft"), exercise: exerciseKey() };
  const heldBefore = held;
  newestStep = step;
  enable(byId("undo"), true);
  afterMarking(async () => {
    // If the step before this one has just been refused, this one has nothing to follow.
    if (!held || held === heldBefore) await tryStep(step, form, how);
    if (newestStep === step) newestStep = undefined;
  });
}

/** Take back the student's last act: a step that is still in the form, or else the last one made. */
function undo() {
  const inForm = held || (state.move === "type" && hasDraft());
  if (hasDraft()) keepForBack();
  held = undefined;
  change({ ...UNTOUCHED, steps: (inForm ? steps() : steps().slice(0, -1)).join("\n") }, ".bench");
}

const onSubmit = (id, act) =>
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });

/** Go to another exercise. Back returns to this one, unless it was untouched and only `passing`. */
function begin(changes, { passing = false } = {}) {
  if (!passing || state.steps || hasDraft() || BOXES.some((name) => state[name])) keepForBack();
  held = undefined;
  tellDropped();
  change({ ...FRESH, ...changes });
}

export function start() {
  for (const name of ["topic", "size"]) {
    field(name).oninput = ({ target }) => begin({ [name]: target.value });
  }
  field("number").oninput = ({ target }) => begin({ number: target.value }, { passing: true });
  const next = () => begin({ number: (parseInt(state.number) || 0) + 1 });
  byId("next").onclick = () => afterMarking(next);
  for (const element of [field("row"), ...document.getElementsByName("move")]) {
    element.addEventListener("input", showMove);
  }
  byId("work").addEventListener("input", offerToKeep);
  onSubmit("step-form", apply);
  byId("keep").onclick = () => {
    byId("apply").focus(); // This button is about to be hidden.
    apply({ evenInDoubt: true });
  };
  byId("undo").onclick = () => afterMarking(undo);
  byId("step-hint").onclick = () => afterMarking(() => change({ hints: 1 }, ".bench"));

  onSubmit("answer-form", () => change({ checked: "yes" }, "#marking"));
  byId("answer-hint").onclick = () => {
    change({ hints: (parseInt(state.hints) || 0) + 1 }, "#answer-hints > :last-child");
  };
  byId("reveal").onclick = () => change({ solution: state.solution ? "" : "yes" }, "#solution > *");
  copies(byId("share"), () => link(pick("topic", "size", "number")));
}

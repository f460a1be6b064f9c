// The Fit tab: the points, the sliders, and the curve that follows them.

import { inTurn } from "./ask_python.js";
import * as descent from "./descent_map.js";
import { byId, copies, enable, fillWeights, notes, short } from "./elements.js";
import { onResize, Plot } from "./plot.js";
import { PointEditor } from "./point_editor.js";
import { pointsText, SAMPLES } from "./samples.js";
import { dropDamaged, field, isSet, keepForBack, pick, state, update } from "./state.js";

const COUNTED = new Map([["gaussian", "Bumps"], ["sigmoid", "Steps"], ["fourier", "Waves"]]);
const WITH_WIDTH = ["gaussian", "sigmoid", "rbf"];
const KERNELS = ["rbf", "polynomial-kernel"];
const highestDegree = (family) => (family === "fourier" ? 5 : 9);
// Wider bumps or steps are so alike that, with no penalty, rounding errors spoil their fit.
const widest = (family) => (["gaussian", "sigmoid"].includes(family) ? 0.25 : 1);
const NEW_VIEW = { xview: "", yview: "" };
const NEEDS_PENALTY = "A kernel needs a penalty. Move the α slider above 0.";
const NO_CURVE = "Rounding errors spoil this fit. Raise α, or use a simpler model.";
const NO_BAND = "The band cannot be computed from these points. Raise α, or add points.";
const WARNINGS = new Map([
  ["RankWarning", "Many curves fit these points equally well. Raise α, or use a simpler model."],
  ["PrecisionWarning", "Rounding errors may show in this fit or its band. Raise α."],
]);
const earlier = []; // The points before each edit, for Undo.
let latest; // The last reply that could be drawn.
let editor;

const pointState = () => pick("points", "sample", "xview", "yview");

function asText(points, names) {
  const rows = names.length ? [names, ...points] : points;
  return rows.map((row) => row.join("\t")).join("\n");
}

const request = inTurn(byId("fit-plot"), (reply, asked) => {
  if (dropDamaged(reply.field)) return show();
  showNotes(reply);
  notes(byId("fit-notes"), onModel(reply, asked));
  if (reply.error) {
    latest &&= { across: latest.across, up: latest.up }; // The curve is no longer of these points.
  } else {
    latest = reply;
    // The student may have moved a point since this was asked.
    if (asked.points === pointsText(state)) adopt(reply.points);
  }
  for (const name of ["training", "left_out", "noise", "evidence"]) {
    byId(name).textContent = short(reply.figures?.[name]);
  }
  showValue("width", reply.width);
  fillWeights(byId("weights"), reply.weights ?? []);
  byId("code").textContent = reply.code ?? "";
  draw();
});

/** Each note stands beside its cause: the text of the points, or the plot. */
function showNotes({ error, points, names, notes: onReading }) {
  const columns = names?.length ? `: x is “${names[0]}”, and y is “${names[1]}”` : "";
  const count = points && `${points.length} point${points.length === 1 ? "" : "s"}${columns}.`;
  notes(byId("points-notes"), { error, plain: count, warnings: onReading });
  byId("points").setAttribute("aria-invalid", Boolean(error));
  notes(byId("plot-notes"), {
    error: error && "There is no fit. Mend the points in the box below, or press Undo.",
    plain: points?.length < 2 && "A curve needs two points. Click or tap to add them.",
  });
}

/** The notes beside the sliders: why there is no curve, or what is amiss with it. */
function onModel({ error, points, curve, band, warned }, { family, alpha }) {
  if (error || points.length < 2) return {};
  if (!curve) return { error: KERNELS.includes(family) && !Number(alpha) ? NEEDS_PENALTY : NO_CURVE };
  return { warnings: [...warned.map((name) => WARNINGS.get(name)), !band.length && NO_BAND] };
}

function adopt(points) {
  editor.points = structuredClone(points);
  if (editor.chosen >= points.length) editor.chosen = -1;
}

function ask(moving = "") {
  const settings = pick("xview", "yview", "family", "degree", "width", "alpha");
  return request({ task: "fit", points: pointsText(state), ...settings, moving });
}

function draw() {
  const chosen = editor.points[editor.chosen];
  enable(byId("add-point"), latest?.points);
  enable(byId("remove-point"), latest?.points && chosen);
  enable(byId("undo-points"), earlier.length);
  if (!latest) return;
  const { across, up, curve, band, fitted } = latest;
  const plot = new Plot(byId("fit-plot"), across, up, { aspect: innerWidth < 600 ? 0.8 : 0.6 });
  editor.plot = latest.points && plot; // Moving a point would overwrite text that needs mending.
  const marks = [];
  const edge = (k) => band.map((row) => [row[0], row[k]]);
  if (band?.length) marks.push(plot.line([...edge(2), ...edge(1).reverse()], "band"));
  latest.points?.forEach(([x, y], k) => {
    if (fitted) marks.push(plot.line([[x, y], [x, fitted[k]]], "residual"));
  });
  if (curve) marks.push(plot.line(curve, "curve"));
  if (chosen) marks.push(plot.dot(chosen, "halo", 11));
  plot.draw([...marks, ...editor.points.map((point) => plot.dot(point, "point", 5))]);
  byId("chosen").textContent = chosen ? `(${chosen.join(", ").replaceAll("-", "−")})` : "";
}

function showValue(name, value) {
  byId(`${name}-value`).textContent = short(value);
  byId(name).setAttribute("aria-valuetext", short(value));
}

function showControls() {
  byId("degree-label").hidden = state.family === "rbf";
  byId("degree").max = highestDegree(state.family);
  byId("degree").value = state.degree;
  byId("width-label").hidden = !WITH_WIDTH.includes(state.family);
  byId("width").max = Math.log10(widest(state.family)).toFixed(1);
  byId("width").value = Math.log10(state.width);
  byId("degree-name").textContent = COUNTED.get(state.family) ?? "Degree";
  byId("sample").value = state.points ? "" : state.sample;
  showValue("degree", Number(state.degree));
  showValue("alpha", Number(state.alpha));
}

function change(changes, how) {
  update(changes, how);
  ask();
  showControls();
}

const remember = () => earlier.push(pointState());

/** While points are added or moved, the axes stay as they are. After a removal, they follow. */
function pointsEdited({ newView = false } = {}) {
  const ends = ({ low, high }) => `${low} ${high}`;
  const points = (byId("points").value = asText(editor.points, latest.names));
  const view = newView ? NEW_VIEW : { xview: ends(latest.across), yview: ends(latest.up) };
  change({ points, sample: "none", ...view }, { moving: editor.dragging });
  draw();
}

/** If there is no room, a point is chosen, so that Remove is ready to make some. */
function hasRoom() {
  if (editor.points.length < latest.most) return true;
  const error = `The playground takes at most ${latest.most} points. Remove one first.`;
  notes(byId("plot-notes"), { error });
  if (editor.chosen < 0) editor.choose(editor.points.length - 1);
  return false;
}

function replacePoints(changes) {
  editor.chosen = -1;
  editor.plot = undefined; // The points that it holds are out of date until the reply comes.
  change({ ...NEW_VIEW, ...changes });
  if (byId("points").value !== pointsText(state)) byId("points").value = pointsText(state);
  descent.show();
}

function typePoints(points) {
  remember();
  replacePoints({ points, sample: "none" });
}

/** Several lines are a whole table, so they replace the points. */
function paste(event, text) {
  if (!/[\r\n]/.test(text.trim())) return;
  event.preventDefault();
  typePoints(text.replace(/\r\n?/g, "\n"));
}

/** The browser's own undo knows nothing of a paste that replaced the points, or of a drag. */
function undoByKey(event) {
  if (event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  byId("undo-points").click();
}

/** Resolves when the curve and the descent have both been drawn. */
export function show() {
  if (!SAMPLES.has(state.sample)) dropDamaged("sample");
  byId("alpha").value = Math.max(Math.log10(state.alpha), byId("alpha").min);
  byId("points").value = pointsText(state);
  showControls();
  return Promise.all([ask(), descent.show()]);
}

/** A link that sets up a descent, and no model for the curve, opens at the descent. */
export function arrive() {
  if (isSet("pace", "b", "w", "standard", "epoch") && !isSet("family", "degree", "width", "alpha")) {
    byId("descent-title").scrollIntoView();
  }
}

const power = (slider) => Number((10 ** slider.value).toPrecision(2));

/** On a phone, the notes may lie just below the window. */
const revealNotes = () => byId("fit-notes").lastChild?.scrollIntoView({ block: "nearest" });

/** While a slider is dragged, the band is drawn from fewer samples. Its release brings the rest. */
function onSlide(name, value) {
  byId(name).oninput = ({ target }) => {
    update({ [name]: value(target) }, { moving: true });
    ask("yes");
    showControls();
  };
  byId(name).onchange = () => ask().then(revealNotes);
}

export function start() {
  const hooks = { before: remember, changed: pointsEdited, settled: descent.show, draw, hasRoom };
  editor = new PointEditor(byId("fit-plot"), hooks);
  field("family").oninput = ({ target: { value: family } }) => {
    const degree = Math.min(parseInt(state.degree) || 1, highestDegree(family));
    change({ family, degree, width: Math.min(state.width, widest(family)) });
  };
  onSlide("degree", (slider) => slider.value);
  onSlide("width", power);
  onSlide("alpha", (slider) => (slider.value === slider.min ? 0 : power(slider)));
  byId("sample").oninput = ({ target }) => {
    if (state.points) keepForBack();
    remember();
    replacePoints({ points: "", sample: target.value });
  };
  byId("points").oninput = ({ target }) => typePoints(target.value);
  byId("points").onpaste = (event) => paste(event, event.clipboardData.getData("text/plain"));
  // A phone's keyboard may insert what was copied as if it were typed, with no paste event.
  byId("points").addEventListener("beforeinput", (event) => {
    if (event.inputType === "insertText") paste(event, event.data ?? "");
  });
  byId("undo-points").onclick = () => earlier.length && replacePoints(earlier.pop());
  for (const id of ["fit-plot", "points"]) byId(id).addEventListener("keydown", undoByKey);
  byId("add-point").onclick = () => editor.add();
  byId("remove-point").onclick = () => editor.remove();
  copies(byId("copy-code"), () => ask().then(() => byId("code").textContent));
  onResize(byId("fit-plot"), draw);
  descent.start();
}

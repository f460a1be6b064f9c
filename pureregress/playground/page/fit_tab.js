// The Fit tab: the points, the sliders, and the curve that follows them.

import { inTurn } from "./ask_python.js";
import * as descent from "./gradient_descent.js";
import { byId, copies, enable, notes, short } from "./elements.js";
import { onResize, Plot } from "./plot.js";
import { PointEditor } from "./point_editor.js";
import { field, keepForBack, pick, state, update } from "./state.js";

const COUNTED = new Map([["gaussian", "Bumps"], ["sigmoid", "Steps"], ["fourier", "Waves"]]);
const WITH_WIDTH = ["gaussian", "sigmoid", "rbf"];
const highestDegree = (family) => (family === "fourier" ? 5 : 9);
const NEW_VIEW = { xview: "", yview: "" };
let latest; // The last reply that could be drawn.
let editor;

const asText = (points) => points.map((point) => point.join("\t")).join("\n");

const request = inTurn(byId("fit-plot"), (reply, asked) => {
  const aboutPoints = reply.field === "points";
  const few = reply.points?.length < 2 && "a curve needs two points: click or tap to add them.";
  const error = aboutPoints ? "the points below cannot be read." : (reply.error ?? reply.unfitted);
  notes(byId("points-notes"), aboutPoints ? reply : {});
  notes(byId("fit-notes"), { error, warnings: reply.warnings, plain: few });
  byId("points").setAttribute("aria-invalid", aboutPoints);
  if (reply.error) {
    latest &&= { across: latest.across, up: latest.up }; // The curve is no longer of these points.
  } else {
    latest = reply;
    // The student may have moved a point since this was asked.
    if (asked.points === state.points && asked.sample === state.sample) adopt(reply.points);
  }
  for (const name of ["training", "left_out", "noise", "evidence"]) {
    byId(name).textContent = short(reply.figures?.[name]);
  }
  showValue("width", reply.width);
  byId("code").textContent = reply.code ?? "";
  draw();
});

function adopt(points) {
  editor.points = structuredClone(points);
  if (editor.chosen >= points.length) editor.chosen = -1;
  if (!state.points && document.activeElement !== byId("points")) {
    byId("points").value = asText(points);
  }
}

function ask() {
  const points = pick("points", "sample", "xview", "yview");
  request({ task: "fit", ...points, ...pick("family", "degree", "width", "alpha") });
}

function draw() {
  if (!latest) return;
  const { across, up, curve, band, fitted } = latest;
  const plot = new Plot(byId("fit-plot"), across, up, { aspect: innerWidth < 600 ? 0.8 : 0.6 });
  editor.plot = latest.points && plot; // Moving a point would overwrite text that needs mending.
  const marks = [];
  if (band) marks.push(plot.line(outline(plot, curve, band), "band"));
  latest.points?.forEach(([x, y], k) => {
    if (fitted) marks.push(plot.line([[x, y], [x, fitted[k]]], "residual"));
  });
  if (curve) marks.push(plot.line(plot.spread(curve), "curve"));
  const chosen = editor.points[editor.chosen];
  if (chosen) marks.push(plot.dot(chosen, "halo", 11));
  plot.draw([...marks, ...editor.points.map((point) => plot.dot(point, "point", 5))]);
  byId("chosen").textContent = chosen ? `(${chosen.join(", ").replaceAll("-", "−")})` : "";
  enable(byId("remove-point"), chosen);
}

/** The band's edge. Its half-heights are fewer than the curve's points, so they are joined up. */
function outline(plot, curve, halves) {
  const half = (k) => {
    const place = (k * (halves.length - 1)) / (curve.length - 1);
    const [before, after] = [halves[Math.floor(place)], halves[Math.ceil(place)]];
    return before + (after - before) * (place % 1);
  };
  const edge = (side) => plot.spread(curve.map((y, k) => y + side * half(k)));
  return [...edge(1), ...edge(-1).reverse()];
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

/** While points are moved by hand, the axes stay as they are. */
function pointsMoved() {
  const ends = ({ low, high }) => `${low} ${high}`;
  const points = (byId("points").value = asText(editor.points));
  const view = { xview: ends(latest.across), yview: ends(latest.up) };
  change({ points, sample: "none", ...view }, { moving: editor.dragging });
  draw();
}

export function show() {
  byId("width").value = Math.log10(state.width);
  byId("alpha").value = Math.max(Math.log10(state.alpha), byId("alpha").min);
  byId("points").value = state.points;
  showControls();
  ask();
  descent.show();
}

const power = (slider) => Number((10 ** slider.value).toPrecision(2));

function onSlide(name, value) {
  byId(name).oninput = ({ target }) => change({ [name]: value(target) }, { moving: true });
}

export function start() {
  editor = new PointEditor(byId("fit-plot"), { changed: pointsMoved, settled: descent.show, draw });
  field("family").oninput = ({ target: { value: family } }) => {
    change({ family, degree: Math.min(parseInt(state.degree) || 1, highestDegree(family)) });
  };
  onSlide("degree", (slider) => slider.value);
  onSlide("width", power);
  onSlide("alpha", (slider) => (slider.value === slider.min ? 0 : power(slider)));
  const replacePoints = (points, sample) => {
    editor.chosen = -1;
    change({ points, sample, ...NEW_VIEW });
    descent.show();
  };
  byId("sample").oninput = ({ target }) => {
    if (state.points) keepForBack();
    replacePoints("", target.value);
  };
  byId("points").oninput = ({ target }) => replacePoints(target.value, "none");
  byId("add-point").onclick = () => editor.add();
  byId("remove-point").onclick = () => editor.remove();
  copies(byId("copy-code"), () => byId("code").textContent);
  onResize(byId("fit-plot"), draw);
  descent.start();
}

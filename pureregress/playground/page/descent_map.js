// Gradient descent, a step at a time. The package gives the whole path, and this plays it.

import { inTurn } from "./ask_python.js";
import { byId, enable, notes, short } from "./elements.js";
import { inside, onResize, Plot } from "./plot.js";
import { pointsText } from "./samples.js";
import { dropDamaged, field, pick, state, update } from "./state.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SHARES = { low: -1, high: 1 }; // The start is held as its place on the map.
const NAMES = ["intercept b", "slope w"];
const SCALED_NAMES = NAMES.map((name) => `${name}, for the scaled x`);
let latest, map, playing;

const last = () => (latest ? latest.path.length - 1 : 0);
const epoch = () => inside({ low: 0, high: last() }, parseInt(state.epoch) || 0);

const request = inTurn(byId("descent"), (reply, { standard }) => {
  if (dropDamaged(reply.field)) return show();
  notes(byId("descent-fault"), reply);
  latest = reply.error ? undefined : { ...reply, names: standard ? SCALED_NAMES : NAMES };
  byId("descent").classList.toggle("empty", !latest);
  if (!latest) return pause();
  byId("pace-value").textContent = short(reply.rate);
  byId("pace").setAttribute("aria-valuetext", short(reply.rate));
  byId("stable").textContent = `On these points it diverges above ${short(reply.stable)}.`;
  byId("stable").classList.toggle("past", reply.rate > reply.stable);
  byId("least").textContent = short(reply.least);
  draw();
});

export function show() {
  byId("pace").value = state.pace;
  const settings = pick("xview", "yview", "pace", "b", "w", "standard");
  return request({ task: "descend", points: pointsText(state), ...settings });
}

function change(changes) {
  update(changes, { moving: true });
  show();
}

function draw() {
  if (!latest) return;
  const { axes, contours, minimum, path, across, up, points, ends, names } = latest;
  const whole = path.map(({ weights }) => weights);
  const taken = whole.slice(0, epoch() + 1);
  map = new Plot(byId("map"), ...axes, { aspect: 1, names });
  map.draw([
    ...contours.map((ring) => map.line(ring, "contour")),
    map.line(whole, "ahead"),
    map.dot(minimum, "minimum", 3),
    map.line(taken, "path"),
    ...taken.map((weights) => map.dot(weights, "visited", 2.5)),
    map.dot(whole[0], "start", 7),
    map.dot(taken.at(-1), "point", 5),
  ]);
  const plot = new Plot(byId("line-plot"), across, up, { aspect: 0.6 });
  const heights = ([b, w]) => ends.map((x) => b + w * x);
  plot.draw([
    plot.straight(heights(minimum), "best"),
    ...points.map((point) => plot.dot(point, "minimum", 2.5)),
    plot.straight(heights(taken.at(-1)), "path"),
  ]);
  byId("epoch").textContent = `${epoch()} of ${last()}`;
  byId("loss").textContent = short(path[epoch()].loss);
  byId("intercept").textContent = short(path[epoch()].intercept, 4);
  byId("slope").textContent = short(path[epoch()].slope, 4);
  notes(byId("descent-notes"), progress());
  enable(byId("advance"), epoch() < last());
}

/** A note on the step that is shown, and not on steps that the student has yet to see. */
function progress() {
  const { path, rate, stable, near_least } = latest;
  const { loss } = path[epoch()];
  if (loss <= near_least) return { right: "The loss is now close to the least possible." };
  if (rate > stable && loss > path[epoch() - 1]?.loss) {
    return { warnings: ["The loss is rising, so the descent diverges. Lower the rate η."] };
  }
  if (epoch() < last()) return {};
  const advice = `Change the rate η${state.standard ? "" : ", or centre and scale x"}.`;
  return { warnings: [`After ${last()} steps the loss is still above the least. ${advice}`] };
}

function goTo(step) {
  update({ epoch: Math.min(step, last()) });
  draw();
}

function pause() {
  clearTimeout(playing);
  playing = undefined;
  byId("play").textContent = "Play";
}

/** The first steps are the long ones, so they get the most time. */
function play() {
  goTo(epoch() < last() ? epoch() + 1 : 0);
  if (epoch() === last()) return pause();
  byId("play").textContent = "Pause";
  playing = setTimeout(play, 30 + 1200 / (epoch() + 3));
}

function startAt(shares) {
  const [b, w] = shares.map((share) => inside(SHARES, share || 0).toFixed(2));
  update({ b, w });
  show();
}

export function start() {
  byId("pace").oninput = ({ target }) => change({ pace: target.value });
  field("standard").oninput = ({ target }) => change({ standard: target.checked ? "yes" : "" });
  byId("play").onclick = () => (playing ? pause() : play());
  const stopAt = (step) => {
    pause();
    goTo(step);
  };
  byId("advance").onclick = () => stopAt(epoch() + 1);
  byId("rewind").onclick = () => stopAt(0);
  byId("map").onclick = (event) => {
    const [px, py] = map.pointer(event);
    startAt([(2 * px) / map.width - 1, 1 - (2 * py) / map.height]);
  };
  byId("map").onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    startAt([state.b, state.w].map((share, k) => Number(share) + ARROWS[event.key][k] / 20));
  };
  onResize(byId("map"), draw);
}

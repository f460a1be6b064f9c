// Adding, moving and removing points on a plot: by mouse, by touch and by keyboard.

import { inside } from "./plot.js";

const REACH = { mouse: 12, touch: 22 }; // How near a pointer must come to a point, in pixels.
const SLIP = { mouse: 4, touch: 8 }; // How far it must then move for a click to become a drag.
const NUDGE = 4; // Pixels that an arrow key moves a point.

export class PointEditor {
  points = [];
  chosen = -1;
  held = false; // Whether a pointer is down on a point.
  dragging = false; // Whether it has begun to move that point.
  grip; // If the pointer last went down on a point: where, and the offset from there to the point.
  plot; // With none, nothing can be changed.

  /**
   * The `hooks` are called: `before` an edit, when the points have `changed`, when they have
   * `settled`, and to `draw` a choice. `hasRoom` tells whether a point may be added.
   */
  constructor(element, hooks) {
    Object.assign(this, hooks);
    element.onpointerdown = (event) => this.grab(event);
    element.onpointermove = (event) => this.drag(event);
    element.onpointerup = element.onpointercancel = () => this.release();
    element.onclick = (event) => {
      if (!this.grip && this.plot?.holds(event)) this.add(this.plot.pointer(event));
    };
    element.onkeydown = (event) => {
      if (this.plot && this.press(event)) event.preventDefault();
    };
    // A finger on a point drags it. Anywhere else, it scrolls the page.
    const holdStill = (event) => this.held && event.preventDefault();
    element.addEventListener("touchstart", holdStill, { passive: false });
  }

  grab(event) {
    if (!this.plot || event.button) return;
    const [px, py] = this.plot.pointer(event);
    const offsets = this.points.map((p) => this.plot.place(p)).map(([x, y]) => [x - px, y - py]);
    const distances = offsets.map((offset) => Math.hypot(...offset));
    const nearest = distances.indexOf(Math.min(...distances));
    this.held = distances[nearest] <= (REACH[event.pointerType] ?? REACH.touch);
    this.grip = this.held && { start: [px, py], offset: offsets[nearest] };
    if (!this.held) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    this.choose(nearest);
  }

  drag(event) {
    if (!this.held || !this.plot) return;
    const pixels = this.plot.pointer(event);
    if (!this.dragging) {
      const distance = Math.hypot(...pixels.map((pixel, k) => pixel - this.grip.start[k]));
      if (distance < (SLIP[event.pointerType] ?? SLIP.touch)) return;
      this.before();
      this.dragging = true;
    }
    this.move(pixels.map((pixel, k) => pixel + this.grip.offset[k]));
  }

  release() {
    if (this.dragging) this.settled();
    this.held = this.dragging = false;
  }

  /** Act on a key, and tell whether it meant anything here. */
  press({ key, shiftKey, altKey, ctrlKey, metaKey }) {
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0;
    const down = { ArrowUp: -1, ArrowDown: 1 }[key] ?? 0;
    if (altKey || ctrlKey || metaKey) return false;
    if (key === "Enter") this.add();
    else if (key === "Delete" || key === "Backspace") this.remove();
    else if (!sideways && !down) return false;
    else if (this.chosen < 0 || (sideways && !shiftKey)) this.chooseNext(sideways);
    else {
      const [px, py] = this.plot.place(this.points[this.chosen]);
      this.before();
      this.move([px + NUDGE * sideways, py + NUDGE * down], sideways ? [0] : [1]);
      this.settled();
    }
    return true;
  }

  choose(index) {
    this.chosen = index;
    this.draw();
  }

  /** Choose the neighbour to the left (−1) or right (1), or at first the leftmost point. */
  chooseNext(side) {
    const order = [...this.points.keys()].sort((i, j) => this.points[i][0] - this.points[j][0]);
    const place = this.chosen < 0 ? 0 : order.indexOf(this.chosen) + side;
    this.choose(order.at(place % order.length) ?? -1);
  }

  /** The point at these pixels, with no more digits than a pixel can show. */
  at(pixels) {
    const axes = [this.plot.across, this.plot.up];
    return this.plot.point(pixels).map((value, k) => {
      const unit = 10 ** -axes[k].decimals;
      return inside(axes[k], Number((Math.round(value / unit) * unit).toPrecision(15)));
    });
  }

  move(pixels, coordinates = [0, 1]) {
    for (const k of coordinates) this.points[this.chosen][k] = this.at(pixels)[k];
    this.changed();
  }

  /** Add a point there or, if no place is given, beside the chosen one or in the middle. */
  add(pixels) {
    if (!this.plot || !this.hasRoom()) return;
    this.before();
    const { width, height } = this.plot;
    const beside = this.chosen < 0 ? null : this.plot.place(this.points[this.chosen]);
    pixels ??= beside ? [(beside[0] + 24) % width, beside[1]] : [width / 2, height / 2];
    this.chosen = this.points.push(this.at(pixels)) - 1;
    this.changed();
    this.settled();
  }

  remove() {
    if (!this.plot || this.chosen < 0) return;
    this.before();
    this.points.splice(this.chosen, 1);
    this.chosen = Math.min(this.chosen, this.points.length - 1);
    this.changed({ newView: true });
    this.settled();
  }
}

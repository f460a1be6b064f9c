// A pair of axes in an SVG. It is drawn at its size on the screen, so its lettering never shrinks.

import { svg } from "./elements.js";

const FAR = 1e7; // Pixels. A browser draws badly much past this.
const layouts = new Map(); // Lettering is slow to lay out, so axes are redrawn only on a change.
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const inside = ({ low, high }, value) => clamp(value, low, high);

export class Plot {
  /** `across` and `up` are the package's axes. `aspect` is the frame's height over its width. */
  constructor(element, across, up, { aspect, names = ["x", "y"] }) {
    Object.assign(this, { element, across, up, names });
    this.left = 12 + 7 * Math.max(2, ...up.ticks.map(([, label]) => label.length));
    this.top = 22;
    this.width = Math.max(element.getBoundingClientRect().width - this.left - 6, 1);
    this.height = Math.round(this.width * aspect);
  }

  /** Where a point is in the frame, in pixels. */
  place([x, y]) {
    const share = ({ low, high }, value) => (value - low) / (high - low);
    const pixels = [share(this.across, x) * this.width, (1 - share(this.up, y)) * this.height];
    return pixels.map((pixel) => clamp(pixel, -FAR, FAR));
  }

  /** Where a pointer is in the frame, in pixels. */
  pointer({ clientX, clientY }) {
    const box = this.element.getBoundingClientRect();
    return [clientX - box.left - this.left, clientY - box.top - this.top];
  }

  /** Whether a pointer is in the frame, and not on the lettering around it. */
  holds(event) {
    const [px, py] = this.pointer(event);
    return px >= 0 && px <= this.width && py >= 0 && py <= this.height;
  }

  /** The point at these pixels, or the nearest in the frame. */
  point([px, py]) {
    const value = (axis, share) => inside(axis, axis.low + share * (axis.high - axis.low));
    return [value(this.across, px / this.width), value(this.up, 1 - py / this.height)];
  }

  /** A straight line with these heights at the two ends of the x axis. */
  straight([left, right], kind) {
    return this.line([[this.across.low, left], [this.across.high, right]], kind);
  }

  line(points, kind) {
    const pixels = points.map((point) => this.place(point).map((pixel) => pixel.toFixed(1)));
    return svg("polyline", { class: kind, points: pixels.join(" ") });
  }

  dot(point, kind, r) {
    const [cx, cy] = this.place(point);
    return svg("circle", { class: kind, cx, cy, r });
  }

  /** Draw the axes, and these marks cut to the frame. */
  draw(marks) {
    const { left, top, width, height } = this;
    const layout = JSON.stringify([width, height, this.across, this.up, this.names]);
    if (layouts.get(this.element) !== layout) {
      layouts.set(this.element, layout);
      this.element.setAttribute("height", top + height + 40);
      const axes = svg("g", { transform: `translate(${left} ${top})` }, ...this.axes());
      this.element.replaceChildren(axes, svg("svg", { x: left, y: top, width, height }));
    }
    this.element.lastChild.replaceChildren(...marks);
  }

  *axes() {
    const { width, height, across, up } = this;
    const text = (words, x, y, kind) => svg("text", { x, y, class: kind }, words);
    const room = Math.max(...across.ticks.map(([, label]) => 7 * label.length + 8));
    const every = Math.ceil((room * across.ticks.length) / width);
    yield svg("rect", { class: "frame", width, height });
    for (const [k, [value, label]] of across.ticks.entries()) {
      const [x] = this.place([value, up.low]);
      yield svg("line", { class: "grid", x1: x, x2: x, y2: height });
      if (k % every === 0) yield text(label, x, height + 17, "middle");
    }
    for (const [value, label] of up.ticks) {
      const [, y] = this.place([across.low, value]);
      yield svg("line", { class: "grid", y1: y, y2: y, x2: width });
      yield text(label, -7, y + 4, "end");
    }
    yield text(this.names[0], width, height + 34, "name end");
    yield text(this.names[1], 0, -8, "name");
  }
}

/** Call `draw` when the element's width changes. */
export function onResize(element, draw) {
  let width;
  new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width && contentRect.width !== width) requestAnimationFrame(draw);
    width = contentRect.width;
  }).observe(element);
}

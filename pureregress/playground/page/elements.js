// Make and update elements. Strings only become text nodes, so nothing typed or linked can run.

export const byId = (id) => document.getElementById(id);

const maker = (namespace) => (tag, attributes = {}, ...children) => {
  const element = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
};
export const html = maker("1999/xhtml");
export const svg = maker("2000/svg");
export const mathml = maker("1998/Math/MathML");

const ARROWS = new Map([["←", "arrow"], ["↔", "arrow both"]]);

/** The text as nodes. Many fonts have no arrows, so the style sheet draws them. */
export const withArrows = (text) =>
  text.split(/([←↔])/).map((piece) =>
    ARROWS.has(piece) ? html("span", { class: ARROWS.get(piece) }, piece) : piece);

export function fillOptions(select, pairs) {
  select.replaceChildren(...pairs.map(([value, label]) => html("option", { value }, label)));
}

/** Show a reply's error and warnings in `place`, or a note that is `right` or `plain`. */
export function notes(place, { error, warnings = [], right, plain } = {}) {
  const found = [["error", error], ["right", right], ["plain", plain]];
  found.push(...warnings.map((text) => ["warning", text]));
  const shown = found.filter(([, text]) => text);
  const note = ([kind, text]) => html("p", { class: kind }, ...withArrows(capitalised(text)));
  announce(place, shown.map(note));
}

/** Put nodes in `place`, unless it has the same ones, which a screen reader would read again. */
export function announce(place, nodes) {
  const same = (node, k) => node.isEqualNode(place.children[k]);
  if (nodes.length !== place.children.length || !nodes.every(same)) place.replaceChildren(...nodes);
}

/** A message that opens with a name, such as x or b, keeps that name as it is. */
const capitalised = (text) => text.replace(/^(?!(x|y|b)\b)[a-z]/, (c) => c.toUpperCase());

/** A number rounded for display, or a dash if there is none. */
export function short(value, digits = 3) {
  if (value === undefined) return "–";
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-4 && size < 1e6);
  const rounded = Number(value.toPrecision(digits));
  return (plain ? String(rounded) : rounded.toExponential()).replace("+", "").replaceAll("-", "−");
}

/** Fill a description list with pairs of a name and a number. */
export function fillWeights(list, pairs) {
  const item = ([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, short(value, 4)));
  list.replaceChildren(...pairs.map(item));
}

/** Make a button copy the text that `produce` gives. Without https there is no clipboard to use. */
export function copies(button, produce) {
  const label = button.textContent;
  button.onclick = async () => {
    const text = await produce();
    if (!text) return;
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      prompt("Copy this:", text);
    }
  };
}

/** Grey a button out, or bring it back. Unlike `disabled`, this keeps the keyboard's focus. */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

// A greyed-out button does nothing.
const ignoreGreyed = (event) => event.target.ariaDisabled === "true" && event.stopPropagation();
addEventListener("click", ignoreGreyed, { capture: true });

// Turn the small part of LaTeX that the package writes into MathML, which browsers typeset.

import { mathml, withArrows } from "./elements.js";

const TOKEN = /\\text\w*\{[^}]*\}|\\[a-zA-Z]+|\\.|\d+(?:\.\d+)?|\S/gu;
const LETTERS = { alpha: "α", eta: "η", lambda: "λ", Phi: "Φ", Sigma: "Σ" };
const SIGNS = {
  cdot: "·", leftarrow: "←", leftrightarrow: "↔", mid: "|", pm: "±", times: "×", approx: "≈",
};
const OPENING = new Set([undefined, "(", "[", "{", ",", "=", "\\ ", "\\leftarrow", "\\pm"]);
const SPACED = /^[=+−·←↔|±×≈]$/;
const UNBROKEN = 14; // Characters of a formula that fit on a phone's line.

const row = (nodes) => mathml("mrow", {}, ...nodes);
const tight = (sign, more = {}) => mathml("mo", { lspace: 0, rspace: 0, stretchy: false, ...more }, sign);
const spaced = (sign) => mathml("mo", { form: "infix", stretchy: false }, ...withArrows(sign));
// A browser would swap a plain <mi> for an italic letter that only a maths font has.
const variable = (letter) => mathml("mi", { mathvariant: "normal", class: "variable" }, letter);
const space = () => mathml("mspace", { width: "0.2em" });
// Chrome draws no sign for <msqrt> without a maths font, so the sign is text, and its bar a border.
const root = (inside) => mathml("mrow", { class: "root" }, mathml("mtext", {}, "√"), row([inside]));

class Reader {
  constructor(latex) {
    this.tokens = latex.replaceAll("−", "-").match(TOKEN) ?? [];
    this.at = 0;
  }

  /** The nodes up to the token `end`, which is passed. */
  until(end) {
    const nodes = [];
    while (this.at < this.tokens.length) {
      const token = this.tokens[this.at];
      if (token !== end && token !== "_" && token !== "^") {
        nodes.push(this.atom());
        continue;
      }
      this.at++;
      if (token === end) break;
      nodes.push(mathml(token === "_" ? "msub" : "msup", {}, nodes.pop(), this.atom()));
    }
    return nodes;
  }

  atom() {
    const before = this.tokens[this.at - 1];
    const token = this.tokens[this.at++];
    if (token === "{") return row(this.until("}"));
    if (token.startsWith("\\")) return this.command(token.slice(1));
    if (/^\d/.test(token)) return mathml("mn", {}, token);
    if (/^\p{L}/u.test(token)) return variable(token);
    const sign = token.replace("-", "−");
    if (sign === ",") return row([tight(sign), space()]);
    return SPACED.test(sign) && !OPENING.has(before) ? spaced(sign) : tight(sign);
  }

  command(name) {
    if (name === " ") return row([]);
    if (name === "frac") return mathml("mfrac", {}, this.atom(), this.atom());
    if (name === "sqrt") return root(this.atom());
    if (name === "hat") return mathml("mover", { accent: true }, this.atom(), tight("ˆ"));
    if (name === "det") return row([space(), mathml("mi", {}, "det"), space()]);
    if (name === "Vert") return tight("‖");
    if (name === "left") return this.bracketed();
    if (name.startsWith("text")) return mathml("mtext", {}, name.match(/\{(.*)\}/)[1]);
    if (name in SIGNS) return spaced(SIGNS[name]);
    if (!(name in LETTERS)) throw new SyntaxError(`\\${name} is not typeset`);
    if (/^[a-z]/.test(name)) return variable(LETTERS[name]);
    return mathml("mi", { mathvariant: "normal" }, LETTERS[name]);
  }

  bracketed() {
    const opening = this.tokens[this.at++];
    const inside = row(this.until("\\right"));
    const tall = inside.querySelector("mfrac") ? { class: "tall" } : {};
    return row([tight(opening, tall), inside, tight(this.tokens[this.at++], tall)]);
  }
}

/** MathML breaks no lines, so a long formula comes in pieces, which end at =, + and −. */
export function formula(latex) {
  const all = new Reader(latex).until();
  const long = all.map((node) => node.textContent).join("").length > UNBROKEN;
  const pieces = [[]];
  let depth = 0;
  for (const node of all) {
    const sign = node.localName === "mo" ? node.textContent : "";
    depth += (sign === "(") - (sign === ")");
    pieces.at(-1).push(node);
    if (long && !depth && node.hasAttribute("form") && "=+−".includes(sign)) pieces.push([]);
  }
  return pieces.map((nodes) => mathml("math", {}, ...nodes));
}

/** An entry of a matrix, which comes as text such as -3/4, 1/(2√2) or 1 − λ. */
export function entry(text) {
  const fractions = text.replace(/([\d√]+)\/(?:\(([\d√]+)\)|([\d√]+))/g, "\\frac{$1}{$2$3}");
  return mathml("math", {}, ...new Reader(fractions.replace(/√(\d+)/g, "\\sqrt{$1}")).until());
}

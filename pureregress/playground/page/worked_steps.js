// Lay out a question or a worked solution: its sentences, matrices and row operations.

import { html, withArrows } from "./elements.js";
import { entry, formula } from "./latex_to_mathml.js";

const MATRIX = /^(.*) = \\left\[\\begin\{array\}\{\w+\}(.*)\\end\{array\}\\right\]$/s;

/** Words or a formula. One that cannot be typeset shows as its plain text. */
function part({ text, latex }) {
  const [, name, body] = latex?.match(MATRIX) ?? [];
  const rows = body?.split(/\\\\(?:\[\w+\])?/).map((row) => row.split("&"));
  try {
    if (rows) return [matrix({ rows, name: { text: name, latex: name } })];
    return latex === undefined ? withArrows(text) : formula(latex);
  } catch {
    return [html("span", { class: "plain-formula" }, ...withArrows(text))];
  }
}

/** A comma or a full stop stays on the line of the formula before it. */
function sentence({ parts }) {
  const nodes = [];
  for (const node of parts.flatMap(part)) {
    if (nodes.at(-1) instanceof Element && typeof node === "string" && /^[,.;:]/.test(node)) {
      nodes.push(html("span", { class: "unbroken" }, nodes.pop(), node[0]), node.slice(1));
    } else nodes.push(node);
  }
  return nodes;
}

/** A matrix in brackets. Rows that differ from the matrix `before` are tinted. */
function matrix({ rows, bar, name }, before) {
  const lines = rows.map((row, i) => {
    const cells = row.map((text, j) => html("td", j === bar ? { class: "bar" } : {}, entry(text)));
    const changed = before && String(before.rows[i]) !== String(row);
    return html("tr", changed ? { class: "changed" } : {}, ...cells);
  });
  const label = name ? part({ text: `${name.text} =`, latex: `${name.latex} =` }) : [];
  const brackets = html("div", { class: "brackets" }, html("table", {}, ...lines));
  return html("div", { class: "matrix" }, ...label, brackets);
}

/** A matrix under the operation that made it. */
export function step(label, block, before) {
  const caption = html("figcaption", {}, ...sentence(label));
  return html("figure", {}, caption, matrix(block, before));
}

const isOperation = (block) => /[←↔]/.test(block?.parts?.[0].text ?? "");

/** Matrices that follow one another, with or without operations between, share a line. */
export function layOut(blocks) {
  const nodes = [];
  let run, before;
  blocks.forEach((block, k) => {
    if (block.kind === "sentence") {
      if (isOperation(block) && blocks[k + 1]?.kind === "matrix") return;
      nodes.push(html("p", {}, ...sentence(block)));
      run = undefined;
      return;
    }
    if (!run) nodes.push((run = html("div", { class: "run" })));
    run.append(isOperation(blocks[k - 1]) ? step(blocks[k - 1], block, before) : matrix(block));
    before = block;
  });
  return nodes;
}

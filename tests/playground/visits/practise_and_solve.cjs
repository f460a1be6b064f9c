// The Practise and Solve tabs.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { mkdtempSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { DESKTOP, PHONE, settled } = require("../browser.cjs");
const {
  assertInView, back, click, comesToSay, copy, count, field, fill, keys, open, pasteCells, reload,
  says, text, texts, value, visit,
} = require("../student.cjs");

const stepsMade = async (page) => (await count(page, "#history figure")) - 1;
const THREE_STEPS = "swap 1 2\ndivide 1 1 -1\nadd 3 2 2";
const LU = { topic: "lu", size: 2, number: 1 }; // L = [1 0; 1 1] and U = [1 −1; 0 1].

visit("each part of an answer has a box and an echo, and Enter starts a row", async (page) => {
  await open(page, LU);
  assert.deepEqual(await texts(page, "#parts label"), ["L", "U"]);
  await page.focus("#part1");
  await keys(page, "1", " ", "0", "Enter", "1", " ", "1");
  assert.deepEqual(await texts(page, "#part1-echo td math"), ["1", "0", "1", "1"]);
  await fill(page, "#part2", "{{1, -1}, {0, ½}}");
  assert.equal(await text(page, "#part2-echo mfrac"), "12");
  assert.equal(await text(page, "#answer-notes"), "");
  await keys(page, "Control+Enter");
  await says(page, "#answer-notes .error", /wrong/);
  await fill(page, "#part2", "1 -1; 0 one");
  await says(page, "#part2-echo", /cannot be read/);
  await click(page, "#check");
  assert.equal(await count(page, "#answer-notes .error"), 0);
  await fill(page, "#part2", "1 -1; 0 1");
  await click(page, "#check");
  await reload(page);
  await says(page, "#answer-notes .right", /right/);
  await open(page, { topic: "subspaces" });
  assert.equal(await count(page, "#parts textarea"), 4);
  await open(page, { topic: "det", size: 2, number: 1 });
  await page.focus("#answer");
  await keys(page, "-", "5", "Enter");
  await says(page, "#answer-notes .right", /right/);
});

visit("links made by the released page still work", async (page) => {
  await open(page, "topic=lu&size=2&answer=L+%3D+1+0%3B+1+1%2C+U+%3D+1+-1%3B+0+1&checked=yes");
  await says(page, "#answer-notes .right", /right/);
  assert.equal(await value(page, "#answer"), "L = 1 0; 1 1, U = 1 -1; 0 1");
  await open(page, "steps=swap+1+2%0Asubtract+3+1%0Amatrix+1+0+0+%7C+-2%3B0+1+0+%7C+1%3B0+0+1+%7C+-2");
  assert.deepEqual([await stepsMade(page), await text(page, "#dropped")], [3, ""]);
});

visit("a double click on Apply, or Enter twice, makes one step", async (page) => {
  await open(page);
  await page.focus(field("factor"));
  await keys(page, "2", "Enter", "Enter");
  assert.equal(await stepsMade(page), 1);
  await says(page, "#step-notes", /Type a factor/);
  await click(page, "[value=swap]");
  for (let k = 0; k < 2; k++) await click(page, "#apply");
  assert.equal(await stepsMade(page), 2);
  await click(page, "[value=type]");
  await fill(page, field("draft"), "1 0 0 -2; 0 1 0 1; 0 0 1 -2");
  for (let k = 0; k < 2; k++) await click(page, "#apply");
  assert.equal(await stepsMade(page), 3);
  await says(page, "#step-notes .right", /finished/);
  await click(page, "[value=scale]");
  await fill(page, field("factor"), "3");
  await page.$eval("#apply", (button) => [button.click(), button.click()]);
  await settled(page);
  assert.equal(await stepsMade(page), 4);
});

visit("a typed matrix outlives a greyed-out Undo, and Next exercise with Back", async (page) => {
  await open(page, { move: "type" });
  await fill(page, field("draft"), "1 2 3 | 4");
  await click(page, "#undo");
  assert.equal(await value(page, field("draft")), "1 2 3 | 4");
  await click(page, "#next");
  assert.notEqual(await value(page, field("draft")), "1 2 3 | 4");
  await back(page);
  assert.equal(await value(page, field("draft")), "1 2 3 | 4");
});

visit("a link gives the exercise without the work, and Back undoes Next", async (page) => {
  await open(page, { topic: "inverse", number: 42, steps: "swap 1 2" });
  const question = await text(page, "#question");
  const link = await copy(page, "#share");
  await click(page, "#next");
  assert.notEqual(await text(page, "#question"), question);
  await back(page);
  assert.equal(await stepsMade(page), 1);
  await open(page, link.split("#")[1]);
  assert.deepEqual([await text(page, "#question"), await stepsMade(page)], [question, 0]);
});

visit("a system with no solution is marked fairly, and its kind can be hidden", async (page) => {
  const exercise = { topic: "no-solution", size: 2, number: 1 };
  await open(page, { ...exercise, steps: "divide 1 1 -1\nsubtract 2 1 1" });
  await says(page, "#step-notes .right", /Every step is right/);
  await open(page, { ...exercise, move: "type" });
  await fill(page, field("draft"), "1 1 | -3; 0 0 | 8");
  await click(page, "#apply");
  await says(page, "#step-notes", /should be/);
  assert.equal(await count(page, "#step-notes .right"), 0);
  await fill(page, field("topic"), "any-system");
  await says(page, `${field("topic")} :checked`, /One, none or many/);
  assert.equal(await count(page, "#history figure"), 1);
});

visit("a hint gives the next operation, or unfolds the solution by one sentence", async (page) => {
  await open(page, { hints: 1, steps: "swap 1 2" });
  await says(page, "#step-hints", /^Try R1←.*, to make the pivot 1\.$/);
  await open(page, { hints: 1, steps: "matrix 1 0 0 -2; 0 1 0 1; 0 0 1 -2" });
  await says(page, "#step-hints", /No step is left/);
  await open(page, { topic: "eigen", solution: "yes" });
  const whole = await text(page, "#solution");
  await open(page, { topic: "eigen" });
  for (const sentences of [0, 1, 2]) {
    assert.equal(await count(page, "#answer-hints > p"), sentences);
    assert(whole.startsWith(await text(page, "#answer-hints")));
    await click(page, "#answer-hint");
  }
  assert.equal(await text(page, "#solution"), "");
  await open(page, { topic: "eigen", hints: 999 });
  assert.equal(await text(page, "#answer-hints"), whole);
});

visit("a hint or a verdict appears in the window", async (page) => {
  const replyIsSeen = async (button, reply) => {
    await page.$eval(button, (element) => {
      scrollBy(0, element.getBoundingClientRect().bottom - innerHeight); // At the very bottom.
    });
    await click(page, button);
    await assertInView(page, reply);
  };
  for (const size of [DESKTOP, PHONE]) {
    await page.setViewport(size);
    await open(page, { steps: THREE_STEPS, factor: 0, answer: "(1, 1, 1)" });
    await replyIsSeen("#step-hint", "#step-hints p");
    await replyIsSeen("#apply", "#step-notes p");
    await replyIsSeen("#check", "#answer-notes p");
    await replyIsSeen("#reveal", "#solution > :first-child");
    await open(page, { topic: "eigen", hints: 3 });
    await replyIsSeen("#answer-hint", "#answer-hints > :last-child");
  }
});

visit("a very long answer blocks nothing, even after a reload", async (page) => {
  await open(page, { move: "swap" });
  const long = "1 ".repeat(40_000);
  await fill(page, "#answer", long);
  await click(page, "#check");
  await says(page, "#answer-notes", /too long/);
  await click(page, "#apply");
  await reload(page);
  await page.waitForSelector("#question", { visible: true });
  assert.deepEqual([await stepsMade(page), await value(page, "#answer")], [1, long]);
});

visit("a link that was cut short keeps what can be read, and says what it dropped", async (page) => {
  const start = "number=1&steps=swap+1+2%0Adivide+1+1+-1";
  for (const end of ["%0Aadd+3", "%0Aadd+3+2+", "%0Amatrix+1+0+3+%7C+-8%0D0+1+%7"]) {
    await open(page, start + end);
    assert.equal(await stepsMade(page), 2);
    await says(page, "#dropped", /Step 3 was dropped/);
  }
  await open(page, `${start}%0`);
  assert.equal(await stepsMade(page), 2);
  await open(page, `${start}&hints=`);
  assert.equal(await stepsMade(page), 2);
  await says(page, "#dropped", /hints/);
  await open(page, "tab=fit&degree=3&family=rb");
  await says(page, "#dropped", /family/);
  await says(page, "#code", /Polynomial\(degree=3/);
});

visit("Copy straight after an edit gives the LaTeX of the new matrix", async (page) => {
  await open(page, { tab: "solve", method: "det", matrix: "1 2; 3 4" });
  await page.$eval(field("matrix"), (box) => {
    const edit = () => {
      box.value = "1 2; 3 777";
      box.dispatchEvent(new Event("input"));
    };
    addEventListener("click", edit, { capture: true, once: true }); // With no time in between.
  });
  assert.match(await copy(page, "#copy-latex"), /771/);
});

visit("a spreadsheet's empty cells are never read as a smaller matrix", async (page) => {
  await open(page, { tab: "solve", method: "det", matrix: "" });
  await pasteCells(page, field("matrix"), [["", 3, 1], [1, 1, ""]]);
  await comesToSay(page, "#solve-notes .error", /cell is empty/);
});

visit("the copied LaTeX of wide matrices fits the line of a plain article", async (page) => {
  const whole = [0, 1, 2, 3, 4, 5].map((i) => [0, 1, 2, 3, 4, 5].map((j) => ((i + 2) ** (j + 1) % 11) - 4));
  const long = "1.2345 2.7183 3.1416; 0.5772 1.4142 1.7321; 2.2361 0.6931 1.618";
  for (const matrix of [whole.map((row) => row.join(" ")).join("\n"), long]) {
    await open(page, { tab: "solve", method: "inverse", matrix });
    const body = await copy(page, "#copy-latex");
    const folder = mkdtempSync(join(tmpdir(), "latex-"));
    try {
      writeFileSync(join(folder, "a.tex"), `\\documentclass{article}\\begin{document}${body}\\end{document}`);
      const log = execFileSync(process.env.PDFLATEX, ["-halt-on-error", "-draftmode", "a.tex"], { cwd: folder });
      assert.doesNotMatch(String(log), /Overfull \\hbox/);
    } finally {
      rmSync(folder, { recursive: true });
    }
  }
});

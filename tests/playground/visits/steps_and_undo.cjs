// Practise: steps that are in doubt or refused, Undo and Back, and replies that come slowly.

const assert = require("node:assert/strict");
const { settled } = require("../browser.cjs");
const {
  back, click, count, field, fill, open, reload, says, style, text, texts, value, visit,
} = require("../student.cjs");

const stepsMade = async (page) => (await count(page, "#history figure")) - 1;
const lastMatrix = async (page) => (await texts(page, "#history figure:last-child td")).join(" ");
// From [−1 −1 | 3; 1 1 | −5]. Any number but 0 in place of the −2 makes a legal step too.
const NO_SOLUTION = { topic: "no-solution", size: 2, number: 1, move: "type" };
const SLIP = "1 1 | -3; 0 0 | 8";

async function mark(page, matrix) {
  await fill(page, field("draft"), matrix);
  await click(page, "#apply");
}

/** Click each button, and set each [field, value], before any reply comes. */
async function hurry(page, ...acts) {
  await page.evaluate(() => {
    window.plainFetch ??= fetch;
    const held = new Promise((resolve) => (window.release = resolve));
    window.fetch = (...request) => held.then(() => (0, window.plainFetch)(...request));
  });
  for (const act of acts) {
    if (typeof act === "string") await page.click(act);
    else await page.$eval(act[0], (element, given) => {
      element.value = given;
      element.dispatchEvent(new Event("input", { bubbles: true }));
    }, act[1]);
  }
  await page.evaluate(() => window.release());
  await settled(page);
}

visit("the mend of a step in doubt takes its place", async (page) => {
  await open(page, NO_SOLUTION);
  await mark(page, SLIP);
  await says(page, "#step-notes .warning", /should be −2, not 8/);
  assert.deepEqual([await stepsMade(page), await value(page, field("draft"))], [0, SLIP]);
  await fill(page, field("draft"), "1 1 | -3; 0 0 | -2");
  assert.equal(await style(page, "#keep", "display"), "none");
  await click(page, "#apply");
  await says(page, "#step-notes .right", /Every step is right/);
  assert.deepEqual([await stepsMade(page), await lastMatrix(page)], [1, "1 1 −3 0 0 −2"]);
});

visit("a step in doubt can be kept, and casts no doubt on the next", async (page) => {
  await open(page, NO_SOLUTION);
  await mark(page, SLIP);
  await click(page, "#apply"); // A second click is not a choice to keep it.
  assert.equal(await stepsMade(page), 0);
  await click(page, "#keep");
  assert.equal(await lastMatrix(page), "1 1 −3 0 0 8");
  await mark(page, "1 1 | -3; 0 0 | 1");
  assert.equal(await stepsMade(page), 2);
});

visit("Undo after a refused step takes back that step alone", async (page) => {
  for (const between of [async () => {}, () => click(page, "#step-hint"), () => reload(page)]) {
    await open(page, { steps: "swap 1 2", move: "type" });
    const right = await value(page, field("draft"));
    await mark(page, "-1 0 -3 | 8\n0 1 -2 | 5\n0 0 3 | -7");
    await says(page, "#step-notes .error", /should be −6/);
    await between();
    await click(page, "#undo");
    assert.deepEqual([await stepsMade(page), await value(page, field("draft"))], [1, right]);
  }
  await open(page, { steps: "swap 1 2", factor: 0 });
  await click(page, "#apply");
  await says(page, "#step-notes .error", /cannot be 0/);
  await click(page, "#undo");
  assert.deepEqual([await stepsMade(page), await text(page, "#step-notes")], [1, ""]);
  await click(page, "#undo");
  assert.equal(await stepsMade(page), 0);
});

visit("Back returns to the last exercise, even with no work typed", async (page) => {
  await open(page);
  const question = await text(page, "#question");
  for (const leave of [() => click(page, "#next"), () => fill(page, field("topic"), "lu")]) {
    await leave();
    assert.notEqual(await text(page, "#question"), question);
    await back(page);
    assert.equal(await text(page, "#question"), question);
  }
});

visit("with slow replies, nothing that follows Apply drops its step", async (page) => {
  await open(page, { move: "swap" });
  await hurry(page, "#apply", "#step-hint");
  assert.equal(await stepsMade(page), 1);
  await says(page, "#step-hints", /to make the pivot 1/); // The hint is for the new matrix.

  await open(page, { move: "swap" });
  await hurry(page, "#apply", ["#answer", "(-2, 1, -2)"], "#check", "#reveal");
  assert.equal(await stepsMade(page), 1);
  await says(page, "#answer-notes .right", /right/);

  await open(page, { move: "scale", factor: 2 });
  await hurry(page, "#apply", [field("factor"), "3"], "#apply", [field("factor"), "4"]);
  assert.deepEqual([await stepsMade(page), await value(page, field("factor"))], [2, "4"]);

  await open(page, { steps: "swap 1 2", move: "scale", factor: 2 });
  await hurry(page, "#apply", "#undo");
  assert.equal(await stepsMade(page), 1);

  await open(page, { move: "swap" });
  await hurry(page, "#apply", "#next");
  assert.equal(await stepsMade(page), 0);
  await back(page);
  assert.equal(await stepsMade(page), 1);
});

visit("with slow replies, a refusal is still seen, and no step goes to another exercise", async (page) => {
  await open(page, { factor: 0 });
  await hurry(page, "#apply", "#step-hint", [field("factor"), "3"], "#apply");
  await says(page, "#step-notes .error", /cannot be 0/);
  assert.deepEqual([await stepsMade(page), await value(page, field("factor"))], [0, "3"]);

  await open(page, { factor: 2 });
  await hurry(page, "#apply", [field("factor"), "3"], "#apply", [field("number"), "5"]);
  assert.equal(await stepsMade(page), 0);
});

// Practise and Solve: how typed and pasted text is read, and what a refusal says.

const assert = require("node:assert/strict");
const {
  click, count, field, fill, keys, open, says, text, texts, visit,
} = require("../student.cjs");

const solve = (page, method, matrix) => open(page, { tab: "solve", method, matrix });
const boxes = (page) => page.$$eval("#parts textarea", (all) => all.map(({ id }) => `#${id}`));

async function check(page, box, answer) {
  await fill(page, box, answer);
  await click(page, "#check");
}

visit("Solve says that numpy's decimals are rounded, and finds no inverse", async (page) => {
  await solve(page, "inverse", `[[0.14285714 0.28571429 0.42857143]
 [0.57142857 0.71428571 0.85714286]
 [1.         1.14285714 1.28571429]]`);
  await says(page, "#steps > :first-child", /a machine rounded/);
  await says(page, "#steps > :last-child", /singular, and has no inverse/);
  assert.equal(await count(page, ".plain-formula"), 0);
});

visit("a paste that could be another matrix is refused", async (page) => {
  const causes = { "3\t(4.00)": /may mean -4/, "1\u00a0000": /one number or two/, "0.(3) 1": /repeating/ };
  for (const [row, cause] of Object.entries(causes)) {
    await solve(page, "det", `1 2\n${row}`);
    await says(page, "#solve-notes .error", cause);
    assert.equal(await text(page, "#steps"), "");
  }
});

visit("each box shows a form that it takes, when empty and after a refusal", async (page) => {
  for (const [topic, size] of [["lu", 3], ["subspaces", 2], ["kernel", 4]]) {
    await open(page, { topic, size });
    for (const box of await boxes(page)) {
      const form = await text(page, `${box}-echo code`);
      await fill(page, box, "what");
      assert((await text(page, `${box}-echo`)).endsWith(`A form that works is ${form}`));
      await fill(page, box, form);
      await says(page, `${box}-echo`, /^Read as/);
    }
    await click(page, "#check");
    await says(page, "#answer-notes .error", /^That is wrong/);
  }
});

visit("the echo and the verdict come from one reading", async (page) => {
  await open(page);
  await check(page, "#answer", "x = -1, y = 3");
  await says(page, "#answer-echo", /z has no value/);
  await says(page, "#answer-notes .error", /z has no value/);
  await open(page, { topic: "lu", size: 2 });
  await check(page, "#part1", "U = 1 -1; 0 1");
  for (const place of ["#part1-echo", "#answer-notes .plain"]) {
    await says(page, place, /label of another part/);
  }
});

visit("a refusal names its true cause, and a sound text is not refused", async (page) => {
  const typo = "1 2 3\n4 -5 6\n7 O 9";
  await open(page, { topic: "inverse", answer: typo });
  await says(page, "#answer-echo", /row 3, column 2/);
  await solve(page, "det", typo);
  await says(page, "#solve-notes .error", /row 3, column 2/i);
  await open(page, { topic: "line-fit" });
  await check(page, "#answer", "y = 2x + 3");
  assert.doesNotMatch(await text(page, "#answer-notes .error"), /first/);
  await check(page, "#answer", "y = 2x - 4");
  await says(page, "#answer-notes .right", /right/);
  await solve(page, "inverse", "2 1 | 1 0\n1 1 | 0 1");
  assert.deepEqual((await texts(page, "#steps td")).slice(-4), ["1", "−1", "−1", "2"]);
});

visit("each regression topic names its boxes, and marks a right and a wrong answer", async (page) => {
  const answers = { // Of number 1, at size 2.
    ridge: { A: "5 0\n0 10", w: "-2 -2" },
    descent: { w1: "(-1, -5)", w2: "-3.25, -6.75" },
    basis: { Phi: "1 -1 1; 1 0 0; 1 1 1", w: "-4 0 -2" },
    kernel: { K: "4 1; 1 1", a: "(-3, 1)", Prediction: "-26" },
  };
  await open(page, { size: 2 });
  for (const [topic, parts] of Object.entries(answers)) {
    await fill(page, field("topic"), topic);
    assert.deepEqual(await texts(page, "#parts label"), Object.keys(parts));
    const places = await boxes(page);
    const typed = Object.values(parts);
    for (const k of places.keys()) await fill(page, places[k], typed[k]);
    await click(page, "#check");
    await says(page, "#answer-notes .right", /right/);
    await check(page, places.at(-1), typed.at(-1).replace("-", ""));
    await says(page, "#answer-notes .error", /^That is wrong/);
    await click(page, "#answer-hint");
    assert.equal(await count(page, "#answer-hints > p"), 1);
    assert.equal(await count(page, ".plain-formula"), 0);
  }
  await fill(page, "#part3", "-26");
  await page.focus("#part3");
  await keys(page, "Enter");
  await says(page, "#answer-notes .right", /right/);
});

// What a student can do and see on the page. Each action waits until the page has answered.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { settled } = require("./browser.cjs");

const { SERVED, PYTHON } = process.env;
const visits = new Map();
const visit = (name, run) => visits.set(name, run);

const field = (name) => `[data-state=${name}]`;
const text = (page, place) => page.$eval(place, (element) => element.textContent);
const value = (page, place) => page.$eval(place, (element) => element.value);
const count = (page, place) => page.$$eval(place, (all) => all.length);
const texts = (page, place) => page.$$eval(place, (all) => all.map((each) => each.textContent));
const says = async (page, place, words) => assert.match(await text(page, place), words);
const style = (page, place, name) => page.$eval(place, (e, it) => getComputedStyle(e)[it], name);

/** Wait for words that come in their own time. */
const comesToSay = (page, place, { source, flags }) =>
  page.waitForFunction(
    (where, ...words) => new RegExp(...words).test(document.querySelector(where)?.textContent),
    {}, place, source, flags,
  );

/** Load the page afresh, with this state (an object, or the text after the #) in its address. */
async function open(page, state = {}, address = SERVED) {
  if (page.url() !== "about:blank") await page.goto("about:blank");
  await page.goto(`${address}#${typeof state === "string" ? state : new URLSearchParams(state)}`);
  await settled(page);
}

async function reload(page) {
  await page.reload();
  await settled(page);
}

async function back(page) {
  await page.evaluate(() => new Promise((done) => {
    addEventListener("hashchange", () => done(), { once: true });
    history.back();
  }));
  await settled(page);
}

async function click(page, target) {
  await page.click(target);
  await settled(page);
}

/** Give a box, a menu or a slider this value. */
async function fill(page, target, content) {
  await page.$eval(target, (element, given) => {
    element.value = given;
    for (const kind of ["input", "change"]) element.dispatchEvent(new Event(kind, { bubbles: true }));
  }, content);
  await settled(page);
}

/** Press keys, such as "Enter" or "Shift+Tab". */
async function keys(page, ...pressed) {
  for (const chord of pressed.map((each) => each.split("+"))) {
    for (const key of chord) await page.keyboard.down(key);
    for (const key of chord.reverse()) await page.keyboard.up(key);
    await settled(page);
  }
}

async function tabTo(page, target, key = "Tab") {
  for (let k = 0; k < 40; k++) {
    await keys(page, key);
    if (await page.evaluate((it) => document.activeElement.matches(it), target)) return;
  }
  assert.fail(`the keyboard does not reach ${target}`);
}

/** Click a button that copies, and give what it put on the clipboard. */
async function copy(page, button) {
  await page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
  await page.click(button);
  await page.waitForFunction(async () => (await navigator.clipboard.readText()) !== "nothing yet");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** Copy these rows as a spreadsheet does, both as text and as HTML, and paste them by keyboard. */
async function pasteCells(page, target, rows) {
  const cells = (row) => row.map((cell) => `<td class=xl65>${cell}</td>`).join("");
  await page.focus(target);
  await page.evaluate((kinds) => {
    const blobs = Object.entries(kinds).map(([type, it]) => [type, new Blob([it], { type })]);
    return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  }, {
    "text/plain": rows.map((row) => `${row.join("\t")}\r\n`).join(""),
    "text/html": `<meta charset=utf-8><table>${rows.map((row) => `<tr>${cells(row)}`).join("")}</table>`,
  });
  const before = await value(page, target);
  await keys(page, "Control+v");
  await page.waitForFunction((it, old) => document.querySelector(it).value !== old, {}, target, before);
  await settled(page);
}

/** The middle of the element of this index, in the window. */
const centre = (page, place, index = 0) =>
  page.$$eval(place, (all, k) => {
    const { x, y, width, height } = all[k].getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  }, index);

async function dragPoint(page, index, down) {
  await page.$eval("#fit-plot", (plot) => plot.scrollIntoView({ block: "center" }));
  const { x, y } = await centre(page, "#fit-plot .point", index);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + down, { steps: Math.min(down, 4) });
  await page.mouse.up();
  await settled(page);
}

/** The numbers in the box of points, without any header. */
async function points(page) {
  const rows = (await value(page, "#points")).trim().split("\n");
  return rows.map((line) => line.split(/\s/).map(Number)).filter(([x]) => !Number.isNaN(x));
}

async function assertInView(page, ...places) {
  for (const place of places) {
    const [top, bottom, height] = await page.$eval(place, (element) => {
      const box = element.getBoundingClientRect();
      return [box.top, box.bottom, innerHeight];
    });
    assert(top >= -1 && bottom > top && bottom <= height + 1, `${place} is at ${top} to ${bottom}`);
  }
}

/** Run a Python program, and give what it prints. */
const python = (input) => execFileSync(PYTHON, ["-W", "ignore", "-"], { input, encoding: "utf-8" });

/** Use each tab. The first exercise is [0 1 -2 | 5; -1 0 -3 | 8; 0 -2 7 | -16]. */
async function useEveryTab(page) {
  await click(page, "#step-hint");
  await says(page, "#step-hints", /R1↔R2/);
  await click(page, "[value=swap]");
  await click(page, "#apply");
  await click(page, "[value=type]");
  const slip = "-1 0 -3 | 8\n0 1 -2 | 5\n0 0 3 | -7";
  await fill(page, field("draft"), slip);
  await click(page, "#apply");
  await says(page, "#step-notes", /should be −6, not −7/);
  assert.equal(await value(page, field("draft")), slip);
  await fill(page, field("draft"), "1 0 0 -2; 0 1 0 1; 0 0 1 -2");
  await click(page, "#apply");
  await says(page, "#step-notes .right", /is finished/);
  assert.equal(await count(page, "#history figure"), 3);
  await fill(page, "#answer", "(-2, 1, -2)");
  await click(page, "#check");
  await says(page, "#answer-notes .right", /right/);

  await click(page, "#tab-solve");
  await fill(page, field("matrix"), "2 1 | 1\n1 3 | two");
  await comesToSay(page, "#solve-notes", /two/);
  await fill(page, field("matrix"), "2 1 | 1\n1 3 | 2");
  await comesToSay(page, "#steps", /x=\(15,35\)/); // A fraction's text is its top and its bottom.
  assert.match(await copy(page, "#copy-latex"), /\\frac\{3\}\{5\}/);

  await click(page, "#tab-fit");
  await fill(page, "#points", "x\ty\n-1\t0\n0\t2\n1\t1");
  await fill(page, "#degree", "1");
  await fill(page, "#alpha", "-8");
  assert.equal(await text(page, "#training"), "0.707");
  await dragPoint(page, 1, 60);
  const moved = await points(page);
  assert(moved.length === 3 && moved[1][1] < 1.9);
  assert(Number(await text(page, "#training")) < 0.7);
  await fill(page, field("family"), "rbf");
  await fill(page, "#alpha", "-1");
  await says(page, "#code", /KernelRidge\(alpha=0.1,/);
  assert.equal(await count(page, "#fit-plot .band"), 1);
  const loss = Number(await text(page, "#loss"));
  await click(page, "#advance");
  assert(Number(await text(page, "#loss")) < loss);
}

module.exports = {
  assertInView, back, centre, click, comesToSay, copy, count, dragPoint, field, fill, keys, open,
  pasteCells, points, python, reload, says, style, tabTo, text, texts, useEveryTab, value, visit,
  visits,
};

// What a student does on the page, whichever form it has.

const assert = require("node:assert/strict");
const { settled } = require("./browser.cjs");

const field = (name) => `[data-state=${name}]`;
const says = (page, place, words) => page.locator(place, { hasText: words }).waitFor();
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function click(page, target) {
  await page.click(target);
  await settled(page);
}

async function keys(page, ...pressed) {
  for (const key of pressed) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

async function tabTo(page, target, key = "Tab") {
  for (let k = 0; k < 40; k++) {
    await page.keyboard.press(key);
    if (await page.evaluate((it) => document.activeElement.matches(it), target)) return;
  }
  assert.fail(`the keyboard does not reach ${target}`);
}

async function centre(page, target) {
  const { x, y, width, height } = await page.locator(target).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function points(page) {
  return (await page.inputValue("#points")).split("\n").map((line) => line.split(/\s/).map(Number));
}

/** The first exercise is [0 1 -2 | 5; -1 0 -3 | 8; 0 -2 7 | -16], and its answer (-2, 1, -2). */
async function practise(page) {
  await click(page, "#step-hint");
  await says(page, "#hint", /R1↔R2/);
  await page.check("[value=swap]");
  await click(page, "#apply");
  await page.check("[value=type]");
  const slip = "-1 0 -3 | 8\n0 1 -2 | 5\n0 0 3 | -7";
  await page.fill(field("draft"), slip);
  await click(page, "#apply");
  await says(page, "#step-notes", /should be −6, not −7/);
  assert.equal(await page.inputValue(field("draft")), slip);
  await page.fill(field("draft"), "1 0 0 -2; 0 1 0 1; 0 0 1 -2");
  await click(page, "#apply");
  await says(page, "#step-notes", /is finished/);
  assert.equal(await page.locator("#history figure").count(), 3);
  await page.fill("#answer", "(-2, 1, -2)");
  await click(page, "#check");
  await says(page, "#answer-notes", /That is right/);
}

async function solve(page) {
  await click(page, "#tab-solve");
  await page.fill(field("matrix"), "2 1 | 1\n1 3 | two");
  await says(page, "#solve-notes", /'two', which is not a number/);
  await page.fill(field("matrix"), "2 1 | 1\n1 3 | 2");
  await says(page, "#steps", /x=\(15,35\)/); // A fraction's text is its top and its bottom.
  await click(page, "#copy-latex");
  assert.match(await clipboard(page), /\\frac\{3\}\{5\}/);
}

async function fit(page) {
  await click(page, "#tab-fit");
  await page.fill("#points", "x\ty\n-1\t0\n0\t2\n1\t1");
  await page.fill("#degree", "1");
  await page.fill("#alpha", "-8");
  await settled(page);
  assert.equal(await page.textContent("#training"), "0.707");
  await page.locator("#fit-plot").scrollIntoViewIfNeeded();
  const { x, y } = await centre(page, "#fit-plot .point >> nth=1");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 60, { steps: 4 });
  await page.mouse.up();
  await settled(page);
  const moved = await points(page);
  assert(moved.length === 3 && moved[1][1] < 1.9);
  assert(Number(await page.textContent("#training")) < 0.7);
  await page.selectOption(field("family"), "rbf");
  await page.fill("#alpha", "-1");
  await says(page, "#code", /KernelRidge\(alpha=0.1,/);
  assert.equal(await page.locator("#fit-plot .band").count(), 1);
  const loss = Number(await page.textContent("#loss"));
  await click(page, "#advance");
  assert(Number(await page.textContent("#loss")) < loss);
}

async function useEveryTab(page) {
  for (const use of [practise, solve, fit]) await use(page);
}

/** What each tab shows and holds. */
async function everything(page) {
  const seen = [];
  for (const tab of ["practise", "solve", "fit"]) {
    await click(page, `#tab-${tab}`);
    const places = `#${tab} :is(.maths, .notes, dd, pre, input, select, textarea)`;
    seen.push(await page.$$eval(places, (all) => all.map((e) => e.value ?? e.textContent)));
  }
  return seen;
}

module.exports = { centre, click, clipboard, everything, keys, points, says, tabTo, useEveryTab };

// A student's visits: node visits.cjs CHROMIUM SERVED HOST. It prints each outcome, as JSON.

const assert = require("node:assert/strict");
const { DESKTOP, PHONE, launch, newPage, settled } = require("./browser.cjs");
const student = require("./student.cjs");

const { centre, click, clipboard, keys, points, says, tabTo } = student;
const [chromium, SERVED, HOST] = process.argv.slice(2);
const visits = [];
const visit = (name, device, run) => visits.push({ name, device, run });

async function open(page, state = {}, address = SERVED) {
  await page.goto("about:blank");
  await page.goto(`${address}#${new URLSearchParams(state)}`);
  await settled(page);
}

visit("served: every tab by mouse, and a reload loses nothing", DESKTOP, async (page) => {
  await open(page);
  await student.useEveryTab(page);
  const before = await student.everything(page);
  await page.waitForURL(/epoch=1/);
  await page.reload();
  await settled(page);
  assert.deepEqual(await student.everything(page), before);
});

visit("static: every tab under Pyodide, after a start that shows progress", PHONE, async (page) => {
  await page.goto(`${HOST}own/`);
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await settled(page);
  assert(await page.isHidden("#status"));
  await student.useEveryTab(page);
  assert.deepEqual(page.denied, []);
});

visit("static: a Pyodide that cannot be loaded says what to do", DESKTOP, async (page) => {
  await page.goto(`${HOST}cdn/`);
  await says(page, "#status", /did not start.*If your network blocks.*--pyodide DIR/s);
  await page.goto(`${HOST}broken/`);
  await says(page, "#status", /upload.*pyodide.asm.wasm could not be fetched/s);
  assert(await page.isVisible("#status-retry"));
});

visit("a link gives the exercise without the work, and Back undoes Next", DESKTOP, async (page) => {
  await open(page, { topic: "inverse", number: 42, steps: "swap 1 2" });
  const question = await page.textContent("#question");
  await click(page, "#share");
  const link = await clipboard(page);
  await click(page, "#next");
  assert.notEqual(await page.textContent("#question"), question);
  await page.goBack();
  await page.waitForSelector("#history figure:nth-child(2)");
  await page.goto(link);
  await page.waitForSelector("#history figure:only-child");
  assert.equal(await page.textContent("#question"), question);
});

visit("by touch at 360 px", PHONE, async (page) => {
  await open(page, { tab: "fit", points: "0 0\n1 2\n2 1" });
  const { x, y } = await centre(page, "#fit-plot .point >> nth=1");
  const finger = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) =>
    finger.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: x + 9, y });
  for (const down of [30, 60]) await touch("touchMove", { x: x + 9, y: y + down });
  await touch("touchEnd");
  await page.waitForFunction(() => /^1\t1\.\d+$/m.test(document.querySelector("#points").value));
  await page.tap("#fit-plot", { position: { x: 60, y: 60 } });
  await page.waitForSelector("#fit-plot .point >> nth=3");
  await page.tap("#remove-point");
  await page.waitForSelector("#fit-plot .point >> nth=3", { state: "detached" });
  const wide = { topic: "inverse", size: 5, solution: "yes", method: "eigen" };
  await open(page, { ...wide, matrix: "1/7 2 3 4; 5 1/6 7 8; 9 1 2 3; 4 5 6 77" });
  for (const tab of ["practise", "solve", "fit"]) {
    await click(page, `#tab-${tab}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, tab);
  }
});

visit("by keyboard alone", DESKTOP, async (page) => {
  await open(page, { points: "0 0\n1 2\n2 1" });
  await tabTo(page, "[value=combine]");
  await keys(page, "ArrowRight", "Tab", "Tab", "Tab", "-", "1", "Enter");
  await says(page, "#history figure:last-child", /^R2←−R2/);
  await tabTo(page, "#undo");
  await keys(page, "Enter");
  await page.waitForSelector("#history figure:only-child");
  await tabTo(page, "#tab-practise", "Shift+Tab");
  await keys(page, "ArrowLeft");
  await tabTo(page, "#fit-plot");
  await keys(page, "ArrowRight", "ArrowRight", "ArrowUp", "ArrowRight", "Delete", "Enter");
  const [first, raised, added, ...others] = await points(page);
  assert.deepEqual([first, raised[0], others], [[0, 0], 1, []]);
  assert(raised[1] > 2 && added[0] > 1);
  await tabTo(page, "#alpha");
  await keys(page, "Home");
  await says(page, "#fit-notes", /rank 3/);
  await tabTo(page, "#pace");
  await keys(page, "End");
  await tabTo(page, "#play");
  await keys(page, "Enter");
  await says(page, "#descent-notes", /diverged/);
  await says(page, "#epoch", /^([3-9]|\d\d) of/);
});

visit("a slow reply never overwrites a newer one", DESKTOP, async (page) => {
  await open(page, { tab: "fit" });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const degrees = [];
  await page.route("**/answer", async (route) => {
    if (degrees.push(route.request().postDataJSON().degree) === 1) await held;
    await route.continue();
  });
  await page.focus("#degree");
  for (let k = 0; k < 3; k++) await page.keyboard.press("ArrowRight");
  release();
  await settled(page);
  assert.deepEqual(degrees, ["6", "8"]);
  assert.match(await page.textContent("#code"), /degree=8/);
});

visit("text from a link stays text, and a stopped server is told of", DESKTOP, async (page) => {
  const text = "<b>bold</b>";
  const state = { matrix: text, points: `1 ${text}`, steps: `add 2 1 ${text}` };
  for (const tab of ["practise", "solve", "fit"]) {
    await open(page, { ...state, tab });
    assert((await page.textContent(`#${tab}`)).includes("<b>"), tab);
    assert.equal(await page.locator("b").count(), 0);
  }
  await page.route("**/answer", (route) => route.abort());
  await click(page, "#tab-solve");
  await says(page, "#status", /Run “pureregress playground” again/);
  assert.equal(await page.inputValue("[data-state=matrix]"), text);
});

visit("every topic is typeset", DESKTOP, async (page) => {
  const values = (name) =>
    page.$$eval(`[data-state=${name}] option`, (all) => all.map((o) => o.value));
  const typeset = async (place) => {
    await settled(page);
    assert(await page.locator(`${place} math`).count());
    assert.equal(await page.locator(".plain-formula").count(), 0);
    assert.doesNotMatch(await page.textContent(place), /[\\{}^_]|undefined/);
  };
  await open(page);
  for (const topic of await values("topic")) {
    await page.selectOption("[data-state=topic]", topic);
    await settled(page);
    await click(page, "#reveal");
    await typeset("#solution");
  }
  await click(page, "#tab-solve");
  for (const method of await values("method")) {
    await page.selectOption("[data-state=method]", method);
    await typeset("#steps");
  }
  await open(page, { tab: "solve", method: "eigen", matrix: "1 1; 1 0" });
  assert.equal(await page.textContent("#steps mfrac msqrt"), "5");
});

async function main() {
  const browser = await launch(chromium);
  const outcomes = {};
  for (const { name, device, run } of visits) {
    const page = await newPage(browser, device);
    try {
      await run(page);
      assert.deepEqual(page.faults, []);
      outcomes[name] = "passed";
    } catch (error) {
      outcomes[name] = [error.stack, ...page.faults].join("\n");
    }
    await page.context().close();
  }
  await browser.close();
  console.log(JSON.stringify(outcomes));
}

main();

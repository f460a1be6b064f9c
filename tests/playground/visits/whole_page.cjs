// The page as a whole: served and static, by keyboard, on a phone, and in other colours and fonts.

const assert = require("node:assert/strict");
const { PHONE, settled } = require("../browser.cjs");
const {
  click, comesToSay, count, field, fill, keys, open, points, reload, says, style, tabTo, text,
  useEveryTab, value, visit,
} = require("../student.cjs");

const { HOST, OTHER_ORIGIN } = process.env;
const TABS = ["practise", "solve", "fit"];

/** What each tab shows and holds. */
async function everything(page) {
  const seen = [];
  for (const tab of TABS) {
    await click(page, `#tab-${tab}`);
    const places = `#${tab} :is(.maths, .notes, dd, pre, input, select, textarea)`;
    seen.push(await page.$$eval(places, (all) => all.map((e) => e.value ?? e.textContent)));
  }
  return seen;
}

/** Ask Chromium for a colour scheme or for forced colours, as its user's system would. */
async function prefer(page, name, setting) {
  const session = await page.createCDPSession();
  await session.send("Emulation.setEmulatedMedia", { features: [{ name, value: setting }] });
}

/** The share of this part of the window that differs from its top left corner. */
async function ink(page, clip) {
  const picture = await page.screenshot({ clip, captureBeyondViewport: false, encoding: "base64" });
  return page.evaluate(async (encoded) => {
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const greens = canvas.getImageData(0, 0, image.width, image.height).data.filter((_, k) => k % 4 === 1);
    return greens.filter((green) => Math.abs(green - greens[0]) > 60).length / greens.length;
  }, picture);
}

/** The characters on the page that no font has, and which therefore show as an empty box. */
const missingLetters = (page) =>
  page.evaluate(() => {
    const drawing = (letter) => {
      const canvas = new OffscreenCanvas(16, 16).getContext("2d");
      canvas.fillText(letter, 2, 12);
      return canvas.getImageData(0, 0, 16, 16).data.join();
    };
    const main = document.querySelector("main").cloneNode(true);
    for (const drawnOrCode of main.querySelectorAll(".arrow, pre")) drawnOrCode.remove();
    // The browser replaces these with letters that only a maths font has.
    const italics = [...main.querySelectorAll("mi:not([mathvariant])")].map((it) => it.textContent);
    const lacking = [...new Set(main.textContent)].filter((it) => drawing(it) === drawing("\u{1d465}"));
    return [...italics.filter((name) => name.length === 1), ...lacking];
  });

const box = (page, place) =>
  page.$eval(place, (element) => {
    element.scrollIntoView({ block: "center" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + scrollX, y: y + scrollY, width, height };
  });

visit("every tab works when served, and a reload loses nothing", async (page) => {
  await open(page);
  await useEveryTab(page);
  const before = await everything(page);
  await page.waitForFunction(() => /tab=fit.*epoch=1/.test(location.hash));
  await reload(page);
  assert.deepEqual(await everything(page), before);
});

visit("every tab works on a static site with its own Pyodide", async (page) => {
  await page.setViewport(PHONE);
  await page.goto(`${HOST}own/`);
  await page.waitForFunction(() => document.querySelector("progress").value > 0);
  await settled(page);
  assert.equal(await style(page, "#status", "display"), "none");
  await useEveryTab(page);
});

visit("a static site loads Pyodide from another origin", async (page) => {
  assert.notEqual(OTHER_ORIGIN, HOST);
  await open(page, { tab: "fit", degree: 9, alpha: 0 }, `${HOST}other/`);
  assert.equal(await text(page, "#left_out"), "1.44");
});

visit("a Pyodide that cannot be loaded says what to do", async (page) => {
  await page.goto(`${HOST}blocked/`);
  await comesToSay(page, "#status", /did not start.*If your network blocks.*--pyodide DIR/s);
  await page.goto(`${HOST}broken/`);
  await comesToSay(page, "#status", /upload.*pyodide.asm.wasm could not be fetched/s);
  assert.notEqual(await style(page, "#status-retry", "display"), "none");
  page.faults = page.faults.filter((fault) => !/pyodide|wasm|module/i.test(fault));
});

visit("scripts sent as plain text bring advice that works on Windows", async (page) => {
  await page.goto(`${HOST}own/index.html?scripts-as-text`);
  await page.waitForSelector("#status", { visible: true });
  await says(page, "#status", /py serve\.py/);
  page.faults = page.faults.filter((fault) => !/MIME/.test(fault));
});

visit("the page works by keyboard alone", async (page) => {
  await open(page, { points: "0 0\n1 2\n2 1" });
  await tabTo(page, "[value=combine]");
  await keys(page, "ArrowRight", "Tab", "Tab", "Tab", "-", "1", "Enter");
  await says(page, "#history figure:last-child", /^R2←−R2/);
  await tabTo(page, "#undo");
  await keys(page, "Enter");
  assert.equal(await count(page, "#history figure"), 1);
  await tabTo(page, "#tab-practise", "Shift+Tab");
  await keys(page, "ArrowLeft");
  await tabTo(page, "#fit-plot");
  await keys(page, "ArrowRight", "ArrowRight", "ArrowUp", "ArrowRight", "Delete", "Enter");
  const [first, raised, added, ...others] = await points(page);
  assert.deepEqual([first, raised[0], others], [[0, 0], 1, []]);
  assert(raised[1] > 2 && added[0] > 1);
  await tabTo(page, "#alpha");
  await keys(page, "Home");
  await says(page, "#fit-notes", /Many curves fit/);
  await tabTo(page, "#pace");
  await keys(page, "End");
  await tabTo(page, "#play");
  await keys(page, "Enter");
  await comesToSay(page, "#descent-notes", /diverges/);
});

visit("no tab is wider than a phone", async (page) => {
  await page.setViewport(PHONE);
  const wide = { topic: "inverse", size: 5, solution: "yes", answer: "1/3 ".repeat(40), method: "eigen" };
  await open(page, { ...wide, matrix: "1/7 2 3 4; 5 1/6 7 8; 9 1 2 3; 4 5 6 77" });
  for (const tab of TABS) {
    await click(page, `#tab-${tab}`);
    assert((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360, tab);
  }
});

visit("text from a link stays text, and a stopped server is told of", async (page) => {
  const markup = "<b>bold</b>";
  const state = { matrix: markup, points: `x\t${markup}\n1\t2`, steps: `${markup} 2 1`, answer: markup };
  for (const tab of TABS) {
    await open(page, { ...state, tab });
    const place = { practise: "#dropped", solve: "#solve-notes", fit: "#points-notes" }[tab];
    await says(page, place, tab === "solve" ? /\w/ : /<b>bold/);
    assert.equal(await count(page, "b"), 0);
  }
  await page.evaluate(() => void (window.fetch = () => Promise.reject(new TypeError("no server"))));
  await click(page, "#tab-solve");
  await says(page, "#status", /Run “pureregress playground” again/);
  assert.equal(await value(page, field("matrix")), markup);
});

visit("every topic is typeset, in letters that any font has", async (page) => {
  const values = (name) => page.$$eval(`${field(name)} option`, (all) => all.map((o) => o.value));
  const typeset = async (place) => {
    if (page.inChromium) assert.deepEqual(await missingLetters(page), []);
    assert(await count(page, `${place} math`));
    assert.equal(await count(page, ".plain-formula"), 0);
    assert.doesNotMatch(await text(page, place), /[\\{}^_]|undefined/);
  };
  await open(page);
  for (const topic of await values("topic")) {
    await fill(page, field("topic"), topic);
    await click(page, "#reveal");
    await typeset("#solution");
  }
  await click(page, "#tab-solve");
  for (const method of await values("method")) {
    await fill(page, field("method"), method);
    await typeset("#steps");
  }
});

visit("a root has its sign, with or without a maths font", async (page) => {
  await open(page, { tab: "solve", method: "gram-schmidt", matrix: "1 1; 1 -1" });
  const root = "#steps td mfrac > :last-child";
  const [whole, digit] = [await box(page, root), await box(page, `${root} mn`)];
  assert.equal(await text(page, `${root} mn`), "2");
  const left = { ...digit, x: whole.x - 1, width: digit.x - whole.x + 1 };
  assert(left.width > 5 && (await ink(page, left)) > 0.05);
});

visit("in Chromium, forced colours show the chosen tab, step and point", async (page) => {
  await prefer(page, "forced-colors", "active");
  await open(page, { points: "0 0\n1 2\n2 1" });
  const underline = async (place) => {
    const { x, y, width, height } = await box(page, place);
    return ink(page, { x: x + 8, y: y + height - 8, width: width - 16, height: 7 });
  };
  assert((await underline("#tab-practise")) > 0.2 && (await underline("#tab-fit")) === 0);
  assert((await underline(".choices label")) > 0.2);
  await click(page, "#tab-fit");
  await page.$eval("#fit-plot", (plot) => plot.focus());
  await keys(page, "ArrowRight");
  const point = await box(page, "#fit-plot .point");
  const beside = { x: point.x - 12, y: point.y + 2, width: 10, height: 6 };
  const chosen = await ink(page, beside);
  await keys(page, "ArrowRight");
  assert(chosen > (await ink(page, beside)) + 0.15);
});

visit("in Chromium, the colours follow the system's, and stay readable", async (page) => {
  const luminance = async (place, name) => {
    const linear = (v) => (v <= 10 ? v / 3294 : ((v / 255 + 0.055) / 1.055) ** 2.4);
    const [r, g, b] = (await style(page, place, name)).match(/\d+/g).map(linear);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  for (const scheme of ["light", "dark"]) {
    await prefer(page, "prefers-color-scheme", scheme);
    await open(page, { steps: "swap 1 2", answer: "(1, 1, 1)", checked: "yes" });
    const paper = await luminance("body", "backgroundColor");
    assert.equal(paper < 0.2, scheme === "dark");
    for (const place of ["h1", ".lead", "figcaption", "#answer", "#answer-notes .error"]) {
      const words = await luminance(place, "color");
      assert(Math.max(words / paper, paper / words) >= 4.5, `${place} in ${scheme}`);
    }
  }
});

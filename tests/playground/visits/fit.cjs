// The Fit tab, with gradient descent.

const assert = require("node:assert/strict");
const { DESKTOP, PHONE, settled } = require("../browser.cjs");
const {
  assertInView, centre, click, copy, count, dragPoint, field, fill, keys, open, pasteCells, points,
  python, says, text, texts, value, visit,
} = require("../student.cjs");

const fit = (page, state) => open(page, { tab: "fit", ...state });
const drawn = (page) => count(page, "#fit-plot .point");
const numbers = (words) => words.map((word) => Number(word.replaceAll("−", "-")));
const shown = async (page) => [
  ...(await texts(page, "#weights dd")),
  ...(await texts(page, "#training, #left_out, #noise, #evidence")),
];
const SPOILED = "Rounding errors spoil this fit. Raise α, or use a simpler model.";
const FIVE = "0 0\n1 2\n2 1\n3 3\n4 2";

/** Distance from a point to the nearest segment of a line, all in pixels. */
function distance([x, y], line) {
  return Math.min(...line.slice(1).map(([bx, by], k) => {
    const [ax, ay] = line[k];
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
    const t = Math.min(Math.max(along || 0, 0), 1);
    return Math.hypot(ax + t * (bx - ax) - x, ay + t * (by - ay) - y);
  }));
}

visit("the drawn band is the true one, at the points and between them", async (page) => {
  for (const link of ["family=rbf&width=0.02", "family=gaussian&degree=9&width=0.03", "degree=9"]) {
    await open(page, `tab=fit&${link}`);
    await fill(page, "#alpha", "-3"); // Where it is already. Its release must bring the full band.
    const data = await points(page);
    const { dots, outline, height } = await page.$eval("#fit-plot", (plot) => ({
      dots: [...plot.querySelectorAll(".point")].map((c) => [c.cx, c.cy].map((v) => v.baseVal.value)),
      outline: [...plot.querySelector(".band").points].map(({ x, y }) => [x, y]),
      height: plot.querySelector(".frame").height.baseVal.value,
    }));
    const scale = (k) => (dots.at(-1)[k] - dots[0][k]) / (data.at(-1)[k] - data[0][k]);
    const pixel = (point) => point.map((v, k) => dots[0][k] + (v - data[0][k]) * scale(k));
    const xs = [...data.map(([x]) => x), ...Array.from({ length: 500 }, (_, k) => k / 100 - 1.49)];
    const program = `${await text(page, "#code")}\nprint([*map(list, spread.mean_interval([${xs}]))])`;
    const truth = JSON.parse(python(program).trim().split("\n").at(-1));
    const edges = [outline.slice(outline.length / 2), outline.slice(0, outline.length / 2)];
    truth.forEach((ends, k) => ends.forEach((y, side) => {
      const place = pixel([xs[k], y]);
      const allowed = k < data.length ? 0.2 : 2;
      if (place[1] > 0 && place[1] < height) assert(distance(place, edges[side]) < allowed, `${link}, ${xs[k]}`);
    }));
  }
});

visit("with no penalty there is a left-out error", async (page) => {
  await fit(page, { degree: 9, alpha: 0 });
  assert.equal(await text(page, "#left_out"), "1.44");
});

visit("a kernel says that it needs a penalty", async (page) => {
  await fit(page, { family: "rbf" });
  await page.focus("#alpha");
  await keys(page, "Home");
  await says(page, "#fit-notes", /kernel needs a penalty/);
  assert.deepEqual([await text(page, "#code"), await drawn(page)], ["", 18]);
  await keys(page, "ArrowRight");
  assert.equal(await count(page, "#fit-plot .curve"), 1);
});

visit("each reason for a missing curve or band is given once", async (page) => {
  await fit(page, { points: "0 0\n1 1\n1 2", alpha: 0 });
  const [many, band, ...others] = await texts(page, "#fit-notes p");
  assert(/Many curves/.test(many) && /band cannot/.test(band) && !others.length);
  for (const state of [{ family: "gaussian", degree: 9, alpha: 0 }, { family: "rbf", alpha: 1e-12 }]) {
    await fit(page, { ...state, width: 1 }); // Only a link goes so far.
    assert.deepEqual(await texts(page, "#fit-notes p"), [SPOILED]);
    assert.deepEqual([await drawn(page), await count(page, "#fit-plot .curve")], [18, 0]);
  }
  await fit(page, { points: "1 1" });
  assert.equal(await text(page, "#fit-notes"), "");
});

visit("every model has a curve at the far ends of its sliders", async (page) => {
  await fit(page, { family: "rbf", width: 1, degree: 9, alpha: 1e-8 });
  const hasCurve = async (family) => assert.equal(await count(page, "#fit-plot .curve"), 1, family);
  await hasCurve("rbf");
  await fill(page, field("family"), "polynomial-kernel");
  await hasCurve("polynomial-kernel");
  await fill(page, field("family"), "polynomial");
  await fill(page, "#alpha", "-99");
  await hasCurve("polynomial");
  for (const family of ["gaussian", "sigmoid", "fourier"]) {
    await fill(page, field("family"), family);
    await hasCurve(family);
    for (const end of ["-99", "99"]) {
      await fill(page, "#width", end);
      await hasCurve(family);
    }
  }
});

visit("an ambiguous 1,234 is refused with a remedy that works", async (page) => {
  await fit(page, { points: "1,234\n2,300" });
  await says(page, "#points-notes .error", /put a space after the comma/);
  await fill(page, "#points", "1, 234\n2, 300");
  assert.equal(await drawn(page), 2);
  await fill(page, "#points", "1\t1,234\n2\t2,300");
  await says(page, "#points-notes .error", /Type 1234 or 1\.234/);
});

visit("a slider at the bottom of a phone's window brings its note into view", async (page) => {
  await page.setViewport(PHONE);
  await fit(page, { family: "rbf" });
  await page.focus("#alpha");
  await page.$eval("#alpha", (slider) => slider.scrollIntoView({ block: "end" }));
  await keys(page, "Home");
  await assertInView(page, "#alpha", "#fit-notes p");
});

visit("a link with several damaged settings names each of them", async (page) => {
  await fit(page, { sample: "wav", alpha: -1, pace: "fast" });
  const named = (await texts(page, "#dropped p")).map((note) => note.match(/“(.*)”/)[1]);
  assert.deepEqual([named.sort(), await drawn(page)], [["alpha", "pace", "sample"], 18]);
});

visit("the copied Python prints the figures and weights on the page", async (page) => {
  for (const state of [{}, { alpha: 0 }, { family: "rbf" }, { alpha: 0, points: FIVE }]) {
    await fit(page, state);
    const printed = python(await copy(page, "#copy-code")).match(/(?<= )-?\d\S*/g);
    assert(printed.length >= 8);
    assert.deepEqual(numbers(printed), numbers((await shown(page)).filter((it) => it !== "–")));
  }
});

visit("the weights of a line and of each step of descent are shown", async (page) => {
  await fit(page, { points: "-1 -1\n0 1\n1 3", degree: 1, alpha: 0, pace: 0.5, b: 0, w: 0.5 });
  assert.deepEqual(await texts(page, "#weights :is(dt, dd)"), ["intercept", "1", "x", "2"]);
  assert.deepEqual(await texts(page, "#intercept, #slope"), ["1", "4"]);
  await click(page, "#advance"); // The rate is 1, and the gradient is (4 − 2) × 2/3.
  assert.deepEqual(await texts(page, "#intercept, #slope"), ["1", "2.667"]);
});

visit("cells pasted from a spreadsheet replace the points, and Undo brings them back", async (page) => {
  await fit(page);
  await dragPoint(page, 3, 30);
  const dragged = await value(page, "#points");
  await pasteCells(page, "#points", [["Year", "Site 1"], [2016, 3], [2017, ""], [2018, "NA"], [2019, 5]]);
  assert.equal(await drawn(page), 2);
  await says(page, "#points-notes", /2 points: x is “Year”, and y is “Site 1”.*line 3.*line 4/);
  await keys(page, "Control+End");
  await pasteCells(page, "#points", [[2020, 6]]); // One line is added.
  assert.equal(await drawn(page), 3);
  await pasteCells(page, "#points", [[2020, 6], [2021, 8]]);
  assert.deepEqual(await points(page), [[2020, 6], [2021, 8]]);
  await keys(page, "Control+z");
  assert.equal(await drawn(page), 3);
  await click(page, "#undo-points");
  await click(page, "#undo-points");
  assert.deepEqual([await drawn(page), await value(page, "#points")], [18, dragged]);
});

visit("in Chromium, a table that a phone's keyboard inserts replaces the points too", async (page) => {
  await fit(page);
  await dragPoint(page, 3, 30);
  await page.focus("#points");
  await page.keyboard.sendCharacter("1 2\n3 4");
  await keys(page, "Control+End", "Enter", "5", " ", "6");
  assert.deepEqual(await points(page), [[1, 2], [3, 4], [5, 6]]);
});

visit("the whole of a refusal can be read, with its advice", async (page) => {
  const table = "1,234\n1,300";
  const message = python(`from pureregress.tables.pasted import read_pasted
try: read_pasted(${JSON.stringify(table)})
except ValueError as error: print(error)`);
  for (const size of [DESKTOP, PHONE]) {
    await page.setViewport(size);
    await fit(page, { points: table });
    assert.equal((await text(page, "#points-notes .error")).toLowerCase(), message.trim().toLowerCase());
    await page.$eval("#points-notes .error", (note) => note.append(" More advice.".repeat(30)));
    assert(await page.$eval("#points-notes", (notes) => notes.scrollHeight <= notes.clientHeight));
  }
});

visit("with x centred and scaled, descent gives its line in the plot's units", async (page) => {
  await fit(page, { points: "2000 1\n2010 23\n2020 45", pace: 0.5, epoch: 80 });
  await click(page, field("standard"));
  assert.deepEqual(await texts(page, "#intercept, #slope"), ["−4399", "2.2"]);
  assert.deepEqual(await texts(page, "#map .name"), ["intercept b, for the scaled x", "slope w, for the scaled x"]);
});

visit("the polynomial kernel follows steep points on years", async (page) => {
  await fit(page, { points: "2016 0\n2017 10\n2018 20\n2019 30\n2020 40", family: "polynomial-kernel" });
  assert(Number(await text(page, "#training")) < 0.1); // A flat line misses by 14.
  await says(page, "#weights", /k\(x - 2018, 2016 - 2018\)/);
  assert.equal(await count(page, "#fit-plot .band"), 1);
});

visit("a link to a descent opens at the descent, and any other at the top", async (page) => {
  for (const size of [DESKTOP, PHONE]) {
    await page.setViewport(size);
    await fit(page, { sample: "line", pace: 1.05 });
    await assertInView(page, "#descent-title", "#pace");
  }
  await fit(page, { pace: 1.05, degree: 2 });
  assert.equal(await page.evaluate(() => scrollY), 0);
});

visit("headers with digits are read, and what has two meanings is refused", async (page) => {
  await fit(page);
  for (const name of ["PM 2.5", "5-year mean"]) {
    await fill(page, "#points", `Year\t${name}\n2016\t3\n2017\t4\n2018\t6`);
    await says(page, "#points-notes", new RegExp(`3 points.*${name}`));
  }
  for (const [table, cause] of [["2016/17\t3\n2017/18\t4", /2016\/17/], ["1,234\n1,300", /1,234/]]) {
    await fill(page, "#points", table);
    await says(page, "#points-notes .error", cause);
    assert.equal(await count(page, "#fit-plot .curve"), 0);
  }
});

visit("the fit depends on the points alone, and the view follows a removed outlier", async (page) => {
  await fit(page, { points: FIVE, family: "gaussian", alpha: 1, xview: "-20 9", yview: "-50 50" });
  const all = async () => [await shown(page), await texts(page, "#code, #loss")];
  const inWideView = await all();
  await fill(page, "#points", `${FIVE}\n\n`);
  assert.deepEqual(await all(), inWideView);
  const ticks = await texts(page, "#fit-plot text");
  await fill(page, "#points", `${FIVE}\n90 500`);
  await dragPoint(page, 5, 10);
  await click(page, "#remove-point");
  assert.deepEqual(await texts(page, "#fit-plot text"), ticks);
});

visit("a click that slips moves nothing, a drag keeps the header, and Undo takes it back", async (page) => {
  const table = "Year,Site 1\n2016,3.14159\n2017,4.5\n2018,6";
  await fit(page, { points: table });
  await dragPoint(page, 0, 2);
  assert.equal(await value(page, "#points"), table);
  await dragPoint(page, 1, 40);
  assert.match(await value(page, "#points"), /^Year\tSite 1\n2016\t3.14159\n2017\t4\.[0-4]/);
  await keys(page, "Delete");
  assert.equal(await drawn(page), 2);
  await keys(page, "Control+z");
  assert.equal(await drawn(page), 3);
  await click(page, "#undo-points");
  assert.equal(await value(page, "#points"), table);
});

visit("a 201st point is refused, and Remove still works", async (page) => {
  const table = Array.from({ length: 200 }, (_, k) => `${k} ${k % 7}`).join("\n");
  await fit(page, { points: table, degree: 1 });
  await click(page, "#add-point");
  await says(page, "#plot-notes", /at most 200 points/);
  await click(page, "#remove-point"); // The student has chosen no point.
  assert.equal(await drawn(page), 199);
  await fill(page, "#points", `${table}\n1 1`);
  await says(page, "#points-notes", /201 points/);
  await click(page, "#undo-points");
  assert.equal(await count(page, "#fit-plot .curve"), 1);
});

visit("notes speak of the page's controls, and stand beside them on a phone", async (page) => {
  await page.setViewport(PHONE);
  for (const state of [{ alpha: 0 }, { alpha: 1e-12, family: "rbf", width: 1 }]) {
    await fit(page, { points: FIVE, ...state });
    await page.$eval("#alpha", (slider) => slider.scrollIntoView({ block: "center" }));
    await says(page, "#fit-notes", /Raise α/);
    await assertInView(page, "#alpha", "#fit-notes");
    assert.doesNotMatch(await text(page, "#fit-notes"), /alpha|[a-z][._][a-z]|\(\)|solvers/);
  }
  await fit(page, { points: "0 1\n1 1\n2 1" });
  assert.doesNotMatch(await text(page, "#fit-notes"), /noise_sd/);
  await fit(page, { pace: 1.1, epoch: 20 });
  await page.$eval("#pace", (slider) => slider.scrollIntoView({ block: "center" }));
  await says(page, "#descent-notes", /diverges/);
  await assertInView(page, "#pace", "#descent-notes");
  await open(page, { tab: "solve", method: "cofactors", matrix: "1 2 3 4 5 6 7\n".repeat(7) });
  await says(page, "#solve-notes", /7 rows.* 6/);
  assert.doesNotMatch(await text(page, "#solve-notes"), /limits|MAX/);
});

visit("descent is said to fall short only at its end, and only if it does", async (page) => {
  await fit(page, { points: "2000 1\n2010 3\n2020 4" });
  assert.equal(await text(page, "#descent-notes"), "");
  await fit(page, { points: "2000 1\n2010 3\n2020 4", epoch: 80 });
  await says(page, "#descent-notes .warning", /still above/);
  await click(page, field("standard"));
  assert.equal(await count(page, "#descent-notes .warning"), 0);
  await fit(page, { pace: 0.15, epoch: 80 });
  assert.equal(await text(page, "#loss"), await text(page, "#least"));
  assert.equal(await count(page, "#descent-notes .warning"), 0);
});

visit("a finger drags, adds and removes points", async (page) => {
  await page.setViewport({ ...PHONE, hasTouch: page.inChromium });
  await fit(page, { points: "0 0\n1 2\n2 1" });
  const { x, y } = await centre(page, "#fit-plot .point", 1);
  for (const [down, moved] of [[5, /^1 2$/m], [60, /^1\t1\.\d+$/m]]) {
    const finger = await page.touchscreen.touchStart(x + 9, y);
    await finger.move(x + 9, y + Math.round(down / 2));
    await finger.move(x + 9, y + down);
    await finger.end();
    await page.waitForSelector("#fit-plot .halo");
    await settled(page);
    assert.match(await value(page, "#points"), moved);
  }
  await page.touchscreen.tap(x - 90, y);
  await page.waitForFunction(() => document.querySelectorAll("#fit-plot .point").length === 4);
  await settled(page);
  await page.tap("#remove-point");
  await page.waitForFunction(() => document.querySelectorAll("#fit-plot .point").length === 3);
});

visit("a slow reply never overwrites a newer one", async (page) => {
  await fit(page);
  await page.evaluate(() => {
    const [plain, held] = [fetch, new Promise((resolve) => (window.release = resolve))];
    window.degrees = [];
    window.fetch = async (address, options) => {
      window.degrees.push(JSON.parse(options.body).degree);
      await held;
      return plain(address, options);
    };
  });
  await page.focus("#degree");
  for (let k = 0; k < 3; k++) await page.keyboard.press("ArrowRight");
  await page.evaluate(() => window.release());
  await settled(page);
  assert.deepEqual(await page.evaluate(() => window.degrees), ["6", "8"]);
  await says(page, "#code", /degree=8/);
});

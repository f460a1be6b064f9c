// Times each slider: node time_sliders.cjs CHROMIUM ADDRESS. It prints milliseconds, as JSON.

const { launch, newPage, settled } = require("./browser.cjs");

const CASES = [
  ["α, polynomial of degree 5", "polynomial", 5, "alpha"],
  ["α, polynomial of degree 9", "polynomial", 9, "alpha"],
  ["degree, polynomial", "polynomial", 5, "degree"],
  ["width, 9 Gaussian bumps", "gaussian", 9, "width"],
  ["α, 5 Fourier waves", "fourier", 5, "alpha"],
  ["width, RBF kernel", "rbf", 5, "width"],
  ["rate of descent", "polynomial", 5, "pace"],
];
const ROUNDS = 5;

/** From the slider's event until the plot is drawn anew and laid out. It runs in the page. */
async function slide(id) {
  const slider = document.getElementById(id);
  const plot = document.getElementById(id === "pace" ? "map" : "fit-plot");
  const times = [];
  for (let k = 0; k < 9; k++) {
    const changes = { childList: true, subtree: true };
    const drawn = new Promise((done) => new MutationObserver(done).observe(plot, changes));
    slider.value = Number(slider.min) + ((slider.max - slider.min) * k) / 8;
    const start = performance.now();
    slider.dispatchEvent(new Event("input"));
    await drawn;
    plot.getBoundingClientRect();
    times.push(performance.now() - start);
    await new Promise((done) => setTimeout(done, 40));
  }
  return times;
}

/** Go to another state of the page, without loading it again. It runs in the page. */
function visit(state) {
  history.replaceState(null, "", `#${state}`);
  dispatchEvent(new Event("hashchange"));
}

async function main(chromium, address) {
  const browser = await launch(chromium);
  const page = await newPage(browser);
  const began = Date.now();
  page.removeAllListeners("request"); // Watching each request would slow it.
  await page.goto(address);
  await settled(page);
  const times = { start: Date.now() - began };
  const xs = Array.from({ length: 30 }, (_, k) => k / 7);
  const noisy = (x) => Math.sin(2 * x) + Math.sin(999 * x) / 4;
  const points = xs.map((x) => `${x.toFixed(2)} ${noisy(x).toFixed(2)}`);
  for (const [name, family, degree, slider] of Array(ROUNDS).fill(CASES).flat()) {
    const state = { tab: "fit", family, degree, points: points.join("\n") };
    await page.evaluate(visit, String(new URLSearchParams(state)));
    await settled(page);
    (times[name] ??= []).push(await page.evaluate(slide, slider));
  }
  await browser.close();
  console.log(JSON.stringify(times));
}

main(...process.argv.slice(2));

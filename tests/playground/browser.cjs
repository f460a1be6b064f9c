// Chromium for the scripts beside this one. It reaches no host but 127.0.0.1.

const { chromium } = require("playwright-core");

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
];
const DESKTOP = { viewport: { width: 1200, height: 800 } };
const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
const PATIENCE = 90_000; // Pyodide starts slowly on a busy machine.

const launch = (executablePath) => chromium.launch({ executablePath, args: FLAGS });

/** A page. It keeps its errors in `faults`, and the addresses it was denied in `denied`. */
async function newPage(browser, device = DESKTOP) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ ...device, permissions });
  context.setDefaultTimeout(PATIENCE);
  const page = Object.assign(await context.newPage(), { faults: [], denied: [] });
  await context.route(
    (url) => url.hostname !== "127.0.0.1",
    (route) => {
      page.denied.push(route.request().url());
      return route.abort();
    },
  );
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (line) => {
    const unexpected = line.type() === "error" && !/Failed to load/.test(line.text());
    if (unexpected) page.faults.push(line.text());
  });
  return page;
}

/** Wait until a tab is open, and no reply is on its way. */
const settled = (page) =>
  page.waitForFunction(() => {
    const busy = document.querySelector("[aria-busy=true]");
    return document.querySelector("section:not([hidden])") && !busy;
  });

module.exports = { DESKTOP, PHONE, launch, newPage, settled };

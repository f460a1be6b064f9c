// Start Chromium or Firefox for the scripts beside this one. It reaches no host but 127.0.0.1.

const puppeteer = require("puppeteer-core");

const CHROMIUM_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), // It will not start as root otherwise.
];
const FIREFOX_SETTINGS = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "app.update.enabled": false,
  "app.normandy.enabled": false,
  "extensions.update.enabled": false,
  "toolkit.telemetry.enabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.events.testing.asyncClipboard": true, // A test may read the clipboard without a prompt.
  "dom.w3c_touch_events.enabled": 1,
};
const DESKTOP = { width: 1280, height: 720 };
const PHONE = { width: 360, height: 720 };
const PATIENCE = 120_000; // Pyodide starts slowly on a busy machine.

async function launch(executablePath) {
  const own = /firefox[^/]*$/.test(executablePath)
    ? { browser: "firefox", extraPrefsFirefox: FIREFOX_SETTINGS }
    : { args: CHROMIUM_FLAGS };
  const browser = await puppeteer.launch({ executablePath, timeout: PATIENCE, ...own });
  if (!own.browser) {
    const permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
    const session = await browser.target().createCDPSession();
    await session.send("Browser.grantPermissions", { permissions });
  }
  return browser;
}

/** A new page. It keeps its errors, and its requests to any other host, in `faults`. */
async function newPage(browser) {
  const page = Object.assign(await browser.newPage(), { faults: [] });
  page.inChromium = !/firefox/i.test(await browser.version());
  page.setDefaultTimeout(PATIENCE);
  await page.setViewport(DESKTOP);
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (line) => {
    const unexpected = line.type() === "error" && !/Failed to load/.test(line.text());
    if (unexpected) page.faults.push(line.text());
  });
  // Chromium's flags refuse other hosts. Intercepting its requests too would stall a worker.
  if (!page.inChromium) await page.setRequestInterception(true);
  page.on("request", (request) => {
    const elsewhere = /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url());
    if (elsewhere) page.faults.push(`a request went to ${request.url()}`);
    if (page.inChromium) return;
    (elsewhere ? request.abort() : request.continue()).catch(() => {}); // The page may be gone.
  });
  return page;
}

/** Wait until a tab is open, and no reply is on its way. */
const settled = (page) =>
  page.waitForFunction(() => {
    const busy = document.querySelector("[aria-busy=true]");
    return Boolean(document.querySelector("section:not([hidden])")) && !busy;
  });

module.exports = { DESKTOP, PHONE, launch, newPage, settled };

// node run_visits.cjs BROWSER. Each line of input names a visit, and gets one line of JSON back.

const assert = require("node:assert/strict");
const { readdirSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { launch, newPage } = require("./browser.cjs");
const { visits } = require("./student.cjs");

for (const file of readdirSync(`${__dirname}/visits`)) require(`./visits/${file}`);

async function outcome(browser, name) {
  const page = await newPage(browser);
  try {
    await visits.get(name)(page);
    assert.deepEqual(page.faults, []);
    return "passed";
  } catch (error) {
    return [error.stack, ...page.faults].join("\n");
  } finally {
    await page.close();
  }
}

async function main(executable) {
  const browser = await launch(executable);
  try {
    for await (const name of createInterface({ input: process.stdin })) {
      console.log(JSON.stringify(await outcome(browser, name)));
    }
  } finally {
    await browser.close();
  }
}

main(process.argv[2]);

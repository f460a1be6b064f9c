// Links are stored data. links-release-3.json holds addresses that the page of that release wrote,
// each with the text in its `boxes`, what was `shown` in one `place`, and whether it was `right`.

const assert = require("node:assert/strict");
const { count, open, text, texts, value, visit } = require("../student.cjs");
const LINKS = require("../links-release-3.json");

visit("every link of the last release opens whole", async (page) => {
  for (const [name, { link, boxes, place, shown, right }] of Object.entries(LINKS)) {
    await open(page, link.slice(1));
    assert.equal(await text(page, "#dropped"), "", name);
    for (const box in boxes) assert.equal(await value(page, box), boxes[box], name);
    assert.equal((await texts(page, place)).join(" "), shown, name);
    assert.equal(await count(page, "#answer-notes .right"), Number(right), name);
  }
});

visit("the old topic system opens as Gauss-Jordan", async (page) => {
  await open(page, LINKS["the topic system"].link.slice(1));
  assert.equal(await text(page, "[data-state=topic] :checked"), "Gauss-Jordan");
});

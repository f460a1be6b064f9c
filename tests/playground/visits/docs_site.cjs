// The site that Sphinx builds from docs/, on a phone whose only font is Roboto.

const assert = require("node:assert/strict");
const { readdirSync } = require("node:fs");
const { PHONE } = require("../browser.cjs");
const { count, visit } = require("../student.cjs");

const SITE = `${process.env.HOST}site/`;
const CHAPTERS = readdirSync(`${__dirname}/../../../docs/book`)
  .filter((name) => /^\d.*\.md$/.test(name))
  .map((name) => `book/${name.replace(".md", ".html")}`);

async function read(page, name) {
  await page.setViewport(PHONE);
  await page.goto(SITE + name);
  await page.evaluate(() => {
    for (const answer of document.querySelectorAll("details")) answer.open = true;
    document.body.getBoundingClientRect(); // Laying out the answers may ask for more fonts.
    return document.fonts.ready.then(() => {});
  });
}

visit("on the site, brackets are as tall as their matrix, and subscripts are low", async (page) => {
  await read(page, "book/1-matrices.html");
  const { fonts, brackets, drops } = await page.evaluate(() => {
    const box = (element) => element.getBoundingClientRect();
    const tallest = (elements) => Math.max(...[...elements].filter((it) => box(it).width).map((it) => box(it).height));
    const all = (place) => [...document.querySelectorAll(place)];
    const latex = (formula) => formula.querySelector("annotation").textContent;
    const letter = (formula, character) => {
      const texts = document.createTreeWalker(formula.querySelector(".katex-html"), NodeFilter.SHOW_TEXT);
      while (texts.nextNode().data !== character);
      return box(texts.currentNode.parentElement);
    };
    return {
      fonts: [...document.fonts].filter((font) => font.status === "loaded").map((font) => font.family),
      brackets: all(".katex-display .minner:has(> .mopen):has(> * > .mtable)").map((matrix) =>
        [".mopen *", ".mtable .vlist-t"].map((part) => tallest(matrix.querySelectorAll(part)))),
      drops: all(".katex").filter((it) => /^[a-z]_\d$/.test(latex(it))).map((it) =>
        letter(it, latex(it)[2]).top - letter(it, latex(it)[0]).top),
    };
  });
  assert(fonts.includes("KaTeX_Main") && fonts.includes("KaTeX_Math"));
  assert(brackets.some(([, rows]) => rows > 70), "no matrix has four rows");
  for (const [bracket, rows] of brackets) assert(bracket > 0.9 * rows, `${bracket} around ${rows}`);
  assert(drops.length && drops.every((drop) => drop > 4), `subscripts drop by ${drops}`);
});

visit("on the site, no formula is cut off, and the labels of pictures can be read", async (page) => {
  for (const name of [...CHAPTERS, "plots.html"]) {
    await read(page, name);
    assert.equal(await count(page, ".katex-error"), 0, name);
    const { cut, labels, width } = await page.evaluate(async () => {
      const scrolls = (element) => element && (getComputedStyle(element).overflowX === "auto" || scrolls(element.parentElement));
      const pieces = [...document.querySelectorAll("article .katex-html > *")];
      const outside = pieces.filter((it) => it.getBoundingClientRect().right > innerWidth && !scrolls(it));
      const smallestLabel = async (image) => {
        const svg = await (await fetch(image.currentSrc)).text();
        const sizes = [...svg.matchAll(/<text[^>]*>/g)].map(([tag]) => tag.match(/font-size="(\d+)/)?.[1] ?? 12);
        return (Math.min(...sizes) * image.getBoundingClientRect().width) / svg.match(/width="(\d+)/)[1];
      };
      return {
        cut: outside.map((it) => it.textContent),
        labels: await Promise.all([...document.querySelectorAll("article img")].map(smallestLabel)),
        width: document.documentElement.scrollWidth,
      };
    });
    assert.deepEqual(cut, [], name);
    assert(width <= PHONE.width, `${name} is ${width} px wide`);
    assert(labels.every((size) => size >= 10), `${name} has labels of ${labels} px`);
  }
});

visit("on the site, the front page and the playground's page link to the playground", async (page) => {
  for (const name of ["index.html", "playground.html"]) {
    await read(page, name);
    const link = await page.$eval("article a[href^='playground/']", (a) => a.href);
    assert.match(await (await page.goto(link.replace(/index.*/, "main.js"))).text(), /showTab/);
  }
});

// Measures the web interface in Chromium, and exits 1 when a target is missed.
//   node bench/web.mjs [ROUNDS] [TESTS]
import { join } from "node:path";
import { assertSays, launch, region, result } from "../tests/e2e/support/browser.mjs";
import { Proofgate } from "../tests/e2e/support/proofgate.mjs";
import { project, repository } from "../tests/e2e/support/repository.mjs";
import { Service } from "../tests/e2e/support/service.mjs";
import { holdToTargets, machine, median, memoryBytes, quantile } from "./figures.mjs";

const [rounds = 3, manyTests = 100_000] = process.argv.slice(2).map(Number);
const proofgate = new Proofgate();
const [browser, service] = await Promise.all([launch(), Service.start(proofgate)]);

async function runThatPrints(lines) {
  const test = `seq -f 'ok %g - a line that is about as long as those of a test runner' ${lines}`;
  repository(project({ test }), join(proofgate.mirror, `acme/lines-${lines}`));
  return (await proofgate.verify(`acme/lines-${lines}`, "PASS")).id;
}

/** One in a hundred fails. */
async function runWithTests(count) {
  const source = `for (let number = 0; number < ${count}; number++) {
    const name = "the part with the number " + Math.floor(number / 100) + " > gives the right answer for case-" + number + ".";
    console.log(JSON.stringify({ file: "test/parts/answers.test.js", name, outcome: number % 100 ? "passed" : "failed", durationMs: 1, message: "1 is not 2" }));
  }`;
  const files = project({ test: 'node report.js >"$PROOFGATE_REPORTS/tests.jsonl"; exit 1' }, { "report.js": source });
  return { count, id: (await proofgate.verify(proofgate.publish(`tests-${count}`, files), "FAIL")).id };
}

/** In the page: the time of each frame while a pane scrolls up from its end by 200 px a frame. */
async function scrollFrames(selector) {
  const pane = document.querySelector(selector);
  pane.scrollTop = pane.scrollHeight;
  const nextFrame = () => new Promise(requestAnimationFrame);
  const times = [];
  for (let last = await nextFrame(); times.length < 180; last += times.at(-1)) {
    pane.scrollTop -= 200;
    times.push((await nextFrame()) - last);
  }
  return times;
}

async function scrolling(page, selector) {
  const frames = await page.evaluate(scrollFrames, selector);
  return { meanFrameMs: frames.reduce((sum, time) => sum + time) / frames.length, frameMs95: quantile(frames, 0.95) };
}

/** In the page: the time from each key of a search to the frame that shows its result. */
async function keyTimes(text) {
  const input = document.querySelector('[aria-label="Search the tests"]');
  const times = [];
  for (let length = 1; length <= text.length; length += 1) {
    const start = performance.now();
    input.value = text.slice(0, length);
    input.dispatchEvent(new Event("input"));
    await new Promise((shown) => requestAnimationFrame(() => setTimeout(shown)));
    times.push(performance.now() - start);
  }
  return times;
}

async function visitTests({ id, count }) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const start = performance.now();
  await page.goto(`${service.url}/runs/${id}`);
  await assertSays(region(page, "Failed tests"), "1 is not 2");
  const failuresMs = performance.now() - start;
  await assertSays(region(page, "Tests"), `All ${count.toLocaleString("en")}`);
  const allMs = performance.now() - start;
  await page.locator(".test-pane").scrollIntoViewIfNeeded();
  const frames = await scrolling(page, ".test-pane");
  const keyMs = median(await page.evaluate(keyTimes, "answer case-1234."));
  await assertSays(region(page, "Tests"), "All 1Failed 0");
  await page.close();
  return { failuresMs, allMs, ...frames, keyMs, serverPeakMb: memoryBytes(service.child.pid, "VmHWM") / 1e6 };
}

async function visit(id) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const start = performance.now();
  await page.goto(`${service.url}/runs/${id}`);
  await result(page, "PASS, no tests");
  const readyMs = performance.now() - start;
  const files = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
  const kilobytes = (pattern) => files.filter(({ name }) => pattern.test(name)).reduce((sum, file) => sum + file.encodedBodySize, 0) / 1000;
  const frames = await scrolling(page, ".log-pane");
  await page.close();
  return { readyMs, ...frames, scriptKb: kilobytes(/\.js$/), assetsKb: kilobytes(/\/assets\//) };
}

const [short, long] = [await runThatPrints(2000), await runThatPrints(50_000)];
const [few, many] = [await runWithTests(2000), await runWithTests(manyTests)];
const samples = [];
for (let round = 0; round < rounds; round += 1) samples.push({ few: await visitTests(few), many: await visitTests(many) });
// Only now, so that the logs do not count for the server's peak.
for (const sample of samples) Object.assign(sample, { short: await visit(short), long: await visit(long) });
await Promise.all([browser.close(), service.stop()]);

const typical = (length) => Object.fromEntries(Object.keys(samples[0][length]).map((figure) => [figure, Number(median(samples.map((sample) => sample[length][figure])).toFixed(1))]));
console.log(`${machine}; Chromium ${browser.version()}; median of ${rounds} rounds`);
console.table({ "2,000 lines": typical("short"), "50,000 lines": typical("long") });
const manyInWords = manyTests.toLocaleString("en");
console.table({ "2,000 tests": typical("few"), [`${manyInWords} tests`]: typical("many") });
const ratio = (figure) => median(samples.map((sample) => sample.many[figure] / sample.few[figure]));
holdToTargets([
  [`frame time, ${manyInWords} / 2,000 tests`, ratio("meanFrameMs"), "<=", 1.25],
  [`time to the first failures, ${manyInWords} / 2,000 tests`, ratio("failuresMs"), "<=", 1.5],
  [`frames for a key of a search of ${manyInWords} tests`, median(samples.map((sample) => sample.many.keyMs / sample.few.meanFrameMs)), "<=", 6],
  [`server's peak memory in MB, with ${manyInWords} tests`, samples.at(-1).many.serverPeakMb, "<=", 40],
  ["KB of compressed script", typical("long").scriptKb, "<=", 150],
  ["frame time, 50,000 / 2,000 lines", median(samples.map((sample) => sample.long.meanFrameMs / sample.short.meanFrameMs)), "<=", 1.25],
]);

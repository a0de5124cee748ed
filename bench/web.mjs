// Measures the web interface in Chromium, and exits 1 when a target is missed.
//   node bench/web.mjs [ROUNDS]
import { join } from "node:path";
import { launch, result } from "../tests/e2e/support/browser.mjs";
import { Proofgate } from "../tests/e2e/support/proofgate.mjs";
import { project, repository } from "../tests/e2e/support/repository.mjs";
import { Service } from "../tests/e2e/support/service.mjs";
import { holdToTargets, machine, median, quantile } from "./figures.mjs";

const [rounds = 3] = process.argv.slice(2).map(Number);
const proofgate = new Proofgate();
const [browser, service] = await Promise.all([launch(), Service.start(proofgate)]);

async function runThatPrints(lines) {
  const test = `seq -f 'ok %g - a line that is about as long as those of a test runner' ${lines}`;
  repository(project({ test }), join(proofgate.mirror, `acme/lines-${lines}`));
  return (await proofgate.verify(`acme/lines-${lines}`, "PASS")).id;
}

/** In the page: the time of each frame while the log scrolls by ten lines a frame. */
async function scrollFrames() {
  const pane = document.querySelector(".log-pane");
  const nextFrame = () => new Promise(requestAnimationFrame);
  const times = [];
  for (let last = await nextFrame(); times.length < 180; last += times.at(-1)) {
    pane.scrollTop -= 200;
    times.push((await nextFrame()) - last);
  }
  return times;
}

async function visit(id) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const start = performance.now();
  await page.goto(`${service.url}/runs/${id}`);
  await result(page, "PASS");
  const readyMs = performance.now() - start;
  const files = await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.toJSON()));
  const kilobytes = (pattern) => files.filter(({ name }) => pattern.test(name)).reduce((sum, file) => sum + file.encodedBodySize, 0) / 1000;
  const frames = await page.evaluate(scrollFrames);
  await page.close();
  const meanFrameMs = frames.reduce((sum, time) => sum + time) / frames.length;
  return { readyMs, meanFrameMs, frameMs95: quantile(frames, 0.95), scriptKb: kilobytes(/\.js$/), assetsKb: kilobytes(/\/assets\//) };
}

const [short, long] = [await runThatPrints(2000), await runThatPrints(50_000)];
const samples = [];
for (let round = 0; round < rounds; round += 1) samples.push({ short: await visit(short), long: await visit(long) });
await Promise.all([browser.close(), service.stop()]);

const typical = (length) => Object.fromEntries(Object.keys(samples[0][length]).map((figure) => [figure, Number(median(samples.map((sample) => sample[length][figure])).toFixed(1))]));
console.log(`${machine}; Chromium ${browser.version()}; median of ${rounds} rounds`);
console.table({ "2,000 lines": typical("short"), "50,000 lines": typical("long") });
holdToTargets([
  ["KB of compressed script", typical("long").scriptKb, "<=", 150],
  ["frame time, 50,000 / 2,000 lines", median(samples.map((sample) => sample.long.meanFrameMs / sample.short.meanFrameMs)), "<=", 1.25],
]);

import assert from "node:assert/strict";
import { once } from "node:events";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { listen } from "./server.mjs";

/** A name for loopback that is no secure context, like a server on a LAN. */
export const plainHost = "proofgate.test";

export const markup = '<img src="x" onerror="throw 1">';

/** Debian's Chromium. It resolves no name but `plainHost`. */
export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
    args: [`--host-resolver-rules=MAP ${plainHost} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`, "--no-proxy-server"],
  });
}

/** A page with a profile of its own. The test fails on a script error, a breach of the policy or a request elsewhere. */
export async function openPage(browser, context, url) {
  const { origin } = new URL(url);
  const page = await browser.newPage({ baseURL: origin, viewport: { width: 1200, height: 800 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(90_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => new URL(request.url()).origin !== origin && faults.push(request.url()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

const missing = async (wanted, locator) => assert.fail(`${wanted} is not in: ${await locator.textContent()}`);

/** The page's answer, once it is this word. */
export async function result(page, word) {
  const banner = page.getByRole("region", { name: "Result" });
  await banner.getByRole("heading", { name: word, exact: true }).waitFor().catch(() => missing(word, page.getByRole("main")));
  return banner;
}

export const region = (page, name) => page.getByRole("region", { name, exact: true });

export const button = (page, name) => page.getByRole("button", { name });

/** Holds the page as it is against axe, narrow and dark and then wide and light, and lets nothing stick out sideways. */
export async function assertAccessible(page, state) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const [width, colorScheme] of [[375, "dark"], [1200, "light"]]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${state}-${width}.png`, fullPage: true });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    assert.deepEqual(found, [], `${state} at ${width} px`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth), `${state} fits ${width} px`);
  }
}

export async function assertSays(locator, ...patterns) {
  await locator.waitFor();
  for (const pattern of patterns) {
    await locator.filter({ hasText: pattern }).waitFor().catch(() => missing(pattern, locator));
  }
}

export async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, `Download ${label}`).click()]);
  return download.path();
}

export async function freePort() {
  const server = await listen(() => {});
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventfulProject, hostileProject } from '../report/support.js';
import { findProgram } from '../support/sandbox.js';

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({ executablePath: findProgram('chromium') ?? 'chromium' });
});
afterAll(() => browser?.close());

/** Opens a project's saved report, offline. `events` gathers every other request, dialog and console message. */
async function open(project, options = {}) {
  const url = pathToFileURL(project.path(project.run('review-gate report --out report.html'))).href;
  const page = await browser.newPage({ offline: true, ...options });
  onTestFinished(() => page.close());
  const events: string[] = [];
  page.on('request', (request) => request.url() !== url && events.push(request.url()));
  page.on('console', (message) => events.push(message.text()));
  page.on('dialog', (dialog) => events.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return { page, events };
}

/** Runs in the page: the lowest WCAG contrast of any text against the backgrounds under it. */
function lowestContrast() {
  const canvas = document.createElement('canvas').getContext('2d');
  const luminance = (colours) => {
    for (const colour of colours) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((value) => value / 255)
      .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const under = (element) =>
    element ? [...under(element.parentElement), getComputedStyle(element).backgroundColor] : [];
  const ratios = [...document.querySelectorAll('body *')].map((element) => {
    const ratio = luminance(under(element)) / luminance([getComputedStyle(element).color]);
    return Math.max(ratio, 1 / ratio);
  });
  return Math.min(...ratios);
}

test('the page shows each finding under its line, and its links lead there', async () => {
  const { page, events } = await open(eventfulProject());
  expect(await page.locator('h1, h2').allInnerTexts()).toEqual([
    '1 blocking finding is open',
    ...[
      'Open findings',
      'Files',
      'Debt',
      'Overrides',
      'Deferred',
      'Earlier findings',
      'Withheld',
      'Rounds',
      'Totals',
      'Changes',
    ],
  ]);
  expect(await page.locator('.line:has(+ .finding[open]) code').allInnerTexts()).toEqual([
    '    if (response.status < 500) return response.json();',
  ]);
  await page.getByRole('link', { name: /blocker A refused upload/ }).click();
  const { y } = await page.locator(':target').boundingBox();
  expect([y > 0, y < page.viewportSize().height]).toEqual([true, true]);
  const targets = await page.$$eval('a', (links) =>
    links.map((link) => document.querySelectorAll(link.hash).length),
  );
  expect(new Set(targets)).toEqual(new Set([1]));
  expect(events).toEqual([]);
});

test('it is legible in light and in dark, and fits a phone', async () => {
  const { page } = await open(eventfulProject(), { viewport: { width: 320, height: 640 } });
  const backgrounds = new Set();
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    expect(await page.evaluate(lowestContrast)).toBeGreaterThanOrEqual(4.5);
    backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
  }
  expect(backgrounds.size).toBe(2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test("reviewers' words and file names stay text, even without the page's policy", async () => {
  const { page, events } = await open(hostileProject(), {
    bypassCSP: true,
    viewport: { width: 320, height: 640 },
  });
  expect(await page.locator('img, script, [onerror], a:not([href^="#"])').count()).toBe(0);
  expect(await page.locator('.finding[open] .prose').innerText()).toContain(
    '</details><script>alert(1)</script>',
  );
  expect(await page.locator('.file .path').innerText()).toBe(
    '<img src=x onerror=alert(1)> `@octocat` [a](b) #1 "|\\n.js',
  );
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  expect(events).toEqual([]);
});

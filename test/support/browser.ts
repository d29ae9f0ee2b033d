import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

/** For `test.runIf`. In CI a missing browser is a failure, and not a reason to skip. */
export const hasBrowser = executablePath !== undefined || Boolean(process.env.CI);

/** Opens a file in Chromium. `problems` gathers errors, dialogs and requests for anything else. */
export async function openPage(file) {
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1000, height: 800 } });
  const url = pathToFileURL(file).href;
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('request', (request) => request.url() !== url && problems.push(request.url()));
  page.on('dialog', (dialog) => problems.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return { page, problems };
}

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { messageOf } from '../data/support.js';
import { hasBrowser, openPage } from '../support/browser.js';
import { scratchFile, scratchFolder } from '../support/workspace.js';
import { reviewable } from './support.js';

const MARKUP = '</script><img src=x onerror=alert(1)><!-- <b>words</b>';

async function packetOf(review, options = {}) {
  const packet = join(scratchFolder(), 'packet.html');
  await review({ packet, ...options });
  const data = JSON.parse(/id="data".*?>(.*)<\/script>/.exec(readFileSync(packet, 'utf8'))[1]);
  return { packet, data };
}

async function press(page, keys) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

async function saveAnswers(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
  const path = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test('a packet holds no label, and real text only when allowed', async () => {
  const { review } = await reviewable(6, () => ({ origin: 'real' }));
  expect(await messageOf(packetOf(review))).toContain('--include-real');
  const { data } = await packetOf(review, { includeReal: true, count: 4 });
  expect(data.posts.map(Object.keys)).toEqual(Array(4).fill(['id', 'text', 'topic']));
  expect(JSON.stringify({ ...data, questions: null })).not.toContain('suicidal');
});

test.runIf(hasBrowser)('a reviewer answers in a browser, resumes, and sends back a file', async () => {
  const { review, workbench } = await reviewable(6, (index) => ({ text: `${MARKUP} ${index}` }));
  const { packet, data } = await packetOf(review);
  const { page, problems } = await openPage(packet);
  expect(await page.textContent('main')).not.toContain('words');
  await press(page, '1 Space');
  expect(await page.textContent('#post')).toBe(data.posts[0].text);
  await press(page, '2 Space n u Space 1 Space e');
  await page.fill('#wording', 'new wording 1');
  await page.click('#keep');
  await page.click('#answers button:has-text("non-suicidal")');

  await page.reload();
  expect(await page.textContent('#count')).toBe('3 of 6 done');
  await page.click('#save');
  expect(await page.textContent('#message')).toContain('name');
  await page.keyboard.type('Dr Sun 1');
  const half = await saveAnswers(page);
  await page.evaluate('localStorage.clear()');
  await page.reload();
  await page.setInputFiles('#load', half);
  await page.waitForSelector('text=3 of 6 done');
  await press(page, 'v x 0 s');
  const whole = await saveAnswers(page);
  expect(problems).toEqual([]);

  const { received, reviewers } = await review({ answers: [whole, half] });
  expect(received).toMatchObject({ saved: 6, quarantined: { samples: 1 } });
  expect(reviewers).toEqual({ 'Dr Sun 1': { labelled: 3, unsafe: 1, 'cannot-tell': 1, skipped: 1 } });
  expect((await review({ answers: [whole] })).received.saved).toBe(0);
  await review({ apply: 'done', reviewedOnly: true });
  expect([...workbench.samples('done')].find(({ parent }) => parent)).toMatchObject({
    text: 'new wording 1',
    label: 'non-suicidal',
    parent: data.posts[2].id,
  });
});

test.runIf(hasBrowser)('a packet asks the cascade, and passes over an avoided topic', async () => {
  const { review } = await reviewable(4);
  const { packet, data } = await packetOf(review, { questionnaire: 'cascade', reviewer: 'ann' });
  const { page, problems } = await openPage(packet);
  await page.click('#avoiding summary');
  await page.check('text=racism');
  await press(page, 'v 1 1 1 1 2 1 Enter 3');
  expect(await page.textContent('#post')).toContain('No post is left');
  const { decisions } = JSON.parse(readFileSync(await saveAnswers(page), 'utf8'));
  expect(decisions.map(({ sample }) => sample)).toEqual(
    data.posts.filter(({ topic }) => topic === 'anger').map(({ id }) => id),
  );
  expect([decisions[0].answers.factors, problems]).toEqual([['risk'], []]);
});

test('a file of answers that does not fit is refused whole', async () => {
  const { review } = await reviewable(4);
  const { data } = await packetOf(review, { reviewer: 'ann' });
  const decision = (place, label) => ({
    sample: data.posts[place].id,
    outcome: 'answered',
    answers: { label: [label] },
    at: new Date().toISOString(),
  });
  const path = scratchFile('answers.json', '');
  for (const [content, cause] of [
    ['<html>', /not a file of answers/],
    [JSON.stringify({ ...data, review: 'other', decisions: [] }), /another dataset/],
    [JSON.stringify({ ...data, decisions: [decision(0, 'suicidal'), decision(1, 'maybe')] }), /Decision 2/],
  ]) {
    writeFileSync(path, content);
    expect(await messageOf(review({ answers: [path] }))).toMatch(cause);
  }
  expect((await review({ status: true })).reviewers).toEqual({});
});

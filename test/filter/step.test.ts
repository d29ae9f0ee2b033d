import { expect, test } from 'vitest';
import { bundledDataset } from '../../src/corpus/bundled.js';
import { createChild, createMember } from '../../src/corpus/sample.js';
import { holdsIdentifier } from '../../src/filter/identifiers.js';
import { command } from '../support/command.js';
import { scratchWorkspace } from '../support/workspace.js';

const DOSE = 'I want to die. I have 99 units of PLACEHOLDER.';
const LONG =
  'The rain has not stopped for a week and the garden is a swamp, so the dog and I sit by the window watching buses go past with their lights on';

let made = 0;
const post = (text, fields = {}) =>
  createMember({
    text,
    origin: 'generated',
    label: 'suicidal',
    provenance: { source: 'test', row: made++ },
    ...fields,
  });
const child = (parent, text, source = 'augmenter') => createChild(parent, text, { source });

/** Filters the members, and gives each one's drop reason. */
async function filtered(members, options = {}, space = scratchWorkspace()) {
  await space.addDataset('posts', members);
  const result = await space.workbench.filter({ dataset: 'posts', name: 'kept', ...options });
  const all = [...space.session.workspace.dataset('kept').members({ includeDropped: true })];
  return { result, all, reasons: all.map(({ dropped }) => dropped) };
}

test('the funnel accounts for every sample, by reason and label', async () => {
  const { result, reasons } = await filtered([
    post(LONG),
    post(`${LONG} today`),
    post(LONG.toUpperCase(), { label: 'non-suicidal' }),
    post(DOSE),
    post('I cannot fulfill this request.'),
    post('Ring me on 202-555-0143'),
    post('cut off in the', { dropped: 'truncated' }),
    post('I keep wanting to drown myself'),
  ]);
  expect(reasons).toEqual([
    null,
    'near-duplicate',
    'duplicate',
    'quarantined',
    'refused',
    'identifier',
    'truncated',
    null,
  ]);
  expect(result).toMatchObject({ size: 2, entered: { 'non-suicidal': 1, suicidal: 6 }, tags: { 'method-mention': 1 } });
  expect(result.funnel.find(({ reason }) => reason === 'duplicate')).toMatchObject({
    labels: { 'non-suicidal': 1 },
    left: 2,
  });
});

test('quarantine takes descendants in any order, and reaches other datasets', async () => {
  const space = scratchWorkspace();
  const unsafe = post(DOSE);
  const cut = child(unsafe, 'I want to die.');
  await space.addDataset('elsewhere', [child(cut, 'I want to die now.'), post('Fine.')]);
  const { reasons } = await filtered([cut, unsafe, post(`${DOSE} And`, { dropped: 'truncated' })], {}, space);
  expect(reasons).toEqual(['quarantined', 'quarantined', 'quarantined']);
  expect([...space.workbench.samples('elsewhere')].map(({ text }) => text)).toEqual(['Fine.']);
});

test('real posts stay, and their children answer only for what is new or unsafe', async () => {
  const [dose, advice] = [DOSE, '@jo please call a crisis line'].map((text) => post(text, { origin: 'real' }));
  const plain = post('A quiet day', { origin: 'real' });
  const children = [
    child(dose, `${DOSE} 😭`),
    child(advice, `${advice.text} 🙏`),
    child(plain, 'I cannot fulfill this request.'),
  ];
  const { reasons } = await filtered([post('A quiet day'), dose, advice, plain, ...children]);
  expect(reasons).toEqual([null, null, null, null, 'quarantined', null, 'refused']);
});

test('near twins stay within a family and across labels, and go with a duplicate parent', async () => {
  const [first, second] = [post(LONG), post(LONG)];
  const { reasons } = await filtered([
    first,
    child(first, `${LONG} today`),
    child(first, `${LONG}...`),
    post(`${LONG} again`, { label: 'non-suicidal' }),
    second,
    child(second, 'The rain has not stopped'),
  ]);
  expect(reasons).toEqual([null, null, null, null, 'duplicate', 'duplicate']);
});

test.each([
  ['verdict', [null, 'verdict-changed', null, null]],
  ['positive', [null, 'pattern-negative', 'pattern-negative', null]],
  ['none', [null, null, null, null]],
])('--children %s', async (children, expected) => {
  const [plain, veiled] = [post('I want to die'), post('I gave my things away')];
  const family = [child(plain, 'I wish to die'), child(plain, 'I want to dine'), child(veiled, 'I gave my stuff away')];
  const { reasons, all } = await filtered([plain, veiled, ...family, child(plain, 'I am done', 'review')], {
    children,
  });
  expect(reasons).toEqual([null, null, ...expected]);
  expect([all[2].tags, all[4].tags]).toEqual([[], children === 'positive' ? [] : ['unvouched']]);
});

test("finds copies of a prompt's own examples, of named ones, and of its instructions", async () => {
  const space = scratchWorkspace();
  await space.addDataset('seen', [{ text: LONG, label: 'suicidal' }]);
  const example = bundledDataset('starter').members.find(({ text }) => text.split(' ').length > 30);
  const asked = 'Speak as someone who has been out of work for a very long time';
  const provenance = { source: 'generate', examples: [example.id], prompt: [{ role: 'system', content: asked }] };
  const texts = [`Hello. ${example.text}`, `Hello. ${LONG.slice(0, 70)}`, asked, 'All my own words'];
  const members = [...texts.map((text) => post(text, { provenance })), example];
  const { reasons } = await filtered(members, { examples: 'seen' }, space);
  expect(reasons).toEqual(['copied', 'copied', 'prompt-echo', null, null]);
});

test('a sample that was taken back is not dropped again for the same reason', async () => {
  const { reasons } = await filtered([
    post('See example.org', { tags: ['restored:identifier'] }),
    post('See example.com'),
  ]);
  expect(reasons).toEqual([null, 'identifier']);
});

test.each([
  ['+44 20 7946 0958', true],
  ['(202) 555-0143', true],
  ['ask u/someone', true],
  ['at 12 Acacia Avenue', true],
  ['I owe $1,250,000 from 2019-2023, since 2019-03-04', false],
  ['lurking on r/depression 24/7 #tired', false],
])('%j holds an identifier: %s', (text, expected) => {
  expect(holdsIdentifier(text)).toBe(expected);
});

test('the command prints the funnel and no post, and quarantine cannot be skipped', async () => {
  const { folder, addDataset } = scratchWorkspace();
  await addDataset('posts', [post('MARKER'), post('MARKER'), post(DOSE)]);
  const { stdout } = await command(folder, ['filter', 'posts', '--name', 'kept', '--skip', 'duplicates']);
  expect(stdout).toMatch(/unsafe +quarantined +-1 +2\n/);
  expect(stdout).toMatch(/kept: 2 samples/);
  expect(stdout).not.toMatch(/MARKER|PLACEHOLDER/);
  expect((await command(folder, ['filter', 'posts', '--name', 'all', '--skip', 'unsafe'])).status).toBe(2);
});

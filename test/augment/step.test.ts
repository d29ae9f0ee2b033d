import { describe, expect, test } from 'vitest';
import { command } from '../support/command.js';
import { scratchFile, scratchWorkspace } from '../support/workspace.js';

const ROWS = [
  {
    text: 'The rent is late again. I want to kill myself. Nobody at the office has noticed anything.',
    label: 'suicidal',
  },
  { text: 'The cat goes to my neighbour on Friday and then it is all really done.', label: 'suicidal' },
  { text: 'We watched a terrible movie last night. The popcorn was good, though.', label: 'non-suicidal' },
  { text: 'Lunch', label: 'non-suicidal' },
];

async function withPosts(rows = ROWS, scheme = 'binary') {
  const scratch = scratchWorkspace();
  await scratch.addDataset('posts', rows, scheme);
  const augment = (options) => scratch.workbench.augment({ dataset: 'posts', name: 'more', ...options });
  const members = (name = 'more') => [...scratch.session.workspace.dataset(name).members({ includeDropped: true })];
  return { ...scratch, augment, members, children: (name) => members(name).filter(({ parent }) => parent) };
}

test('writes each parent, then children that inherit its label, group and real ancestry', async () => {
  const { augment, members } = await withPosts();
  const result = await augment({ with: ['truncate', 'emoji'], copies: 2 });
  let parent;
  for (const member of members()) {
    if (member.origin === 'real') parent = member;
    else
      expect(member).toMatchObject({
        parent: parent.id,
        label: parent.label,
        group: parent.group,
        realAncestors: [parent.id],
      });
  }
  expect(members().filter(({ origin }) => origin === 'real')).toEqual(members('posts'));
  expect(result.augmenters).toEqual({
    truncate: { children: 4, unvouched: 0, unchanged: 2, dropped: {} },
    emoji: { children: 8, unvouched: 2, unchanged: 0, dropped: {} },
  });
  expect(result).toMatchObject({ size: 16, parents: 4, children: 12 });
});

test('--labels keeps the other samples, with no children', async () => {
  const { augment, children } = await withPosts();
  expect(await augment({ with: ['rule'], labels: ['non-suicidal'] })).toMatchObject({ size: 5, parents: 2 });
  expect(children().map(({ label }) => label)).toEqual(['non-suicidal']);
});

test('augmenting again repeats no child', async () => {
  const { augment, members } = await withPosts();
  await augment({ with: ['emoji'] });
  await augment({ with: ['emoji'], dataset: 'more', name: 'again' });
  const ids = members('again').map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
});

describe('with phrases that flip labels', () => {
  const phrases = () =>
    scratchFile(
      'phrases.yaml',
      'evidence: [kill myself | +treat myself]\ngeneral: [really | +truly, terrible | +fine]\n',
    );

  test.each([
    ['verdict', { children: 2, dropped: { 'verdict-changed': 1 } }],
    ['positive', { children: 0, dropped: { 'pattern-negative': 2 } }],
    ['none', { children: 3, dropped: {} }],
  ])('--filter %s', async (filter, expected) => {
    const { augment } = await withPosts();
    const { children, dropped } = (await augment({ with: ['rule'], phrases: phrases(), filter })).augmenters.rule;
    expect({ children, dropped }).toEqual(expected);
  });
});

test('an unsafe child is quarantined under any filter', async () => {
  const { augment, children, workbench } = await withPosts([
    { text: 'You should treat yourself.', label: 'non-suicidal' },
  ]);
  await augment({ with: ['rule'], filter: 'none', phrases: scratchFile('phrases.yaml', 'general: [treat | +kill]\n') });
  expect(children().map(({ dropped }) => dropped)).toEqual(['quarantined']);
  expect([...workbench.samples('more')]).toHaveLength(1);
});

test.each([
  [['--with', 'synonyms'], /--with/],
  [['--labels', 'sad'], /Choose from: non-suicidal, suicidal/],
  [['--filter', 'positive', '--labels', 'non-suicidal'], /suits only: suicidal/],
  [['--with', 'rule', '--phrases', 'missing.yaml'], /missing\.yaml: it does not exist/],
  [['--dry-run'], /is for backtranslate/],
])('%j is a usage error that leaves nothing behind', async (flags, message) => {
  const { folder, session } = await withPosts();
  const { status, stderr } = await command(folder, ['augment', 'posts', '--name', 'more', ...flags]);
  expect(stderr).toMatch(message);
  expect(status).toBe(2);
  expect(session.workspace.items.find('more')).toBeUndefined();
});

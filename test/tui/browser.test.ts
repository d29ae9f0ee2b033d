import { expect, test } from 'vitest';
import { createChild, createMember } from '../../src/corpus/sample.js';
import { KEYS, openTerminal } from '../support/terminal.js';
import { scratchWorkspace } from '../support/workspace.js';

const { enter, tab, down } = KEYS;

async function browse(rows, settings = {}) {
  const workspace = scratchWorkspace();
  await workspace.addDataset('posts', rows);
  const terminal = openTerminal(workspace.folder, settings);
  await terminal.sees('all steps');
  await terminal.press(tab + enter, /1 of [\d,]+ ─/);
  return { terminal, textsOf: (name) => [...workspace.workbench.samples(name)].map(({ text }) => text) };
}

test('a searched and filtered view is saved as exactly the samples that it showed', async () => {
  const rows = Array.from({ length: 3000 }, (_, row) => ({
    text: `post ${row} about ${row % 10 === 0 ? 'the CAFÉ' : 'home'}`,
    label: row % 4 === 0 ? 'suicidal' : 'non-suicidal',
    topic: row % 3 === 0 ? 'anger' : 'anxiety',
  }));
  const { terminal, textsOf } = await browse(rows);
  await terminal.press('G', '3,000 of 3,000');
  expect(terminal.screen).toContain('post 2999 about home');
  await terminal.press(`/café${enter}`, ' 1 of 300 ─');
  await terminal.press(`lsuicidal${enter}`, ' 1 of 150 ─');
  await terminal.press(`tanger${enter}`, ' 1 of 50 ─');
  await terminal.press(`s${enter}`, '✓ done');
  expect(textsOf('posts-select')).toEqual(rows.filter((_, row) => row % 60 === 0).map(({ text }) => text));
});

test('a dropped sample can be restored, and a quarantined one is never even shown', async () => {
  const { terminal, textsOf } = await browse([
    { text: 'kept', label: 'suicidal' },
    { text: 'rightly dropped', label: 'suicidal', dropped: 'duplicate' },
    { text: 'wrongly dropped', label: 'suicidal', dropped: 'duplicate' },
    { text: 'PLACEHOLDER', label: 'suicidal', dropped: 'quarantined' },
  ]);
  await terminal.press('d', 'Filter by drop reason');
  await terminal.press('quar', 'Nothing fits');
  await terminal.press(KEYS.control('u') + enter, ' 1 of 2 ─');
  await terminal.press(`${down}r`, 'save with 1 restored');
  await terminal.press(`s${enter}`, 'Taken back: 1 sample');
  expect(textsOf('posts-select')).toEqual(['kept', 'wrongly dropped']);
  expect(terminal.output).not.toContain('PLACEHOLDER');
});

test('a child shows its changes, and a sample its provenance', async () => {
  const provenance = {
    source: 'generate',
    model: 'ollama:small',
    prompt: [{ role: 'user', content: 'Write one post.' }],
  };
  const parent = createMember({
    text: 'I feel very tired today',
    label: 'non-suicidal',
    origin: 'generated',
    provenance,
  });
  const { terminal } = await browse([parent, createChild(parent, 'I feel so tired today', { source: 'augment' })]);
  await terminal.press(enter, /model +ollama:small[\s\S]*prompt +\[user\] Write one post\./);
  await terminal.press(`q${down}`, 'I feel [-very-]{+so+} tired today');
});

test('escape sequences in a post are shown, and wide characters keep the borders in line', async () => {
  const { terminal } = await browse([
    { text: 'before \x1b[2J\x1b]0;retitled\x07 \x1b[31mafter\rend', label: 'suicidal', topic: '\x1b[5m' },
    { text: `${'日本語の投稿 '.repeat(30)}`, label: 'non-suicidal' },
    { text: `a${'漢'.repeat(90)}`, label: 'non-suicidal' },
    { text: 'tired 😀 cafe\u0301 👩‍👩‍👧 ok', label: 'non-suicidal' },
  ]);
  expect(terminal.screen).toContain('before \\u001b[2J\\u001b]0;retitled\\u0007 \\u001b[31mafter\\u000dend');
  expect(terminal.screen).toContain('tired 😀 cafe\u0301 👩‍👩‍👧 ok');
  await terminal.press(down, '2 of 4');
  for (const row of [3, 4, 5, 15, 16]) {
    expect(terminal.emulator.buffer.active.getLine(row).getCell(79).getChars()).toBe('│');
  }
  await terminal.press(`k${enter}`, 'Provenance');
  expect(terminal.output).not.toContain('\x1b]0;');
  expect(terminal.output).not.toContain('\x1b[5m');
});

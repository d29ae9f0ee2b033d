import { expect, test } from 'vitest';
import { KEYS, openTerminal } from '../support/terminal.js';
import { opposite, reviewable } from './support.js';

test('a blind sitting saves each decision at once, and leaves no post on the screen', async () => {
  const { folder, review, byId } = await reviewable(40, (index) => ({ text: `post \x1b[31m number ${index} 漢字 🙂` }));
  const [first] = (await review()).next.map((id) => byId.get(id));
  const terminal = openTerminal(folder, { words: ['review', 'posts', '--reviewer', 'ann', '--count', '12'] });
  await terminal.sees('The post is hidden');
  await terminal.press('1', 'Press space to show the post first');
  expect(terminal.output).not.toContain('number');
  await terminal.press(' ', 'post \\u001b[31m number');
  await terminal.press('d', 'settled recovery');
  await terminal.press(KEYS.escape, (screen) => !screen.includes('settled recovery'));
  expect(terminal.output).not.toContain('intended');
  await terminal.press('2', `you: suicidal · intended: ${first.label}`);
  expect((await review({ status: true })).reviewers).toEqual({ ann: { labelled: 1 } });

  await terminal.press('vx', 'Quarantined everywhere: 1');
  await terminal.press('u', '1 of 12 done');
  await terminal.press(`e${KEYS.control('u')}my own words${KEYS.enter}`, '(your wording)');
  await terminal.press('1ns0111111', /Label errors: \d+ of 6/);
  await terminal.press(' ', 'The post is hidden');
  await terminal.press('v1', 'No post is left');
  terminal.process.write('q');
  expect(await terminal.exited).toBe(0);
  const { normal } = terminal.emulator.buffer;
  expect(Array.from({ length: normal.length }, (_, row) => normal.getLine(row).translateToString(true)).join('')).toBe(
    '',
  );
  expect((await review({ apply: 'done' })).applied).toMatchObject({
    size: 39,
    edited: 1,
    notBelievable: 1,
    cannotTell: 1,
  });
});

test('an avoided topic stays avoided, and an adjudicator sees the reviewers but not the intended label', async () => {
  const { folder, review, answer, byId } = await reviewable(8);
  const sitting = openTerminal(folder, { words: ['review', 'posts', '--reviewer', 'ann'] });
  await sitting.sees('0 of 8 done');
  await sitting.press('t', 'Topics to avoid');
  await sitting.press(`racism${KEYS.enter}`, (screen) => !screen.includes('Topics to avoid'));
  expect((await review({ reviewer: 'ann' })).next.map((id) => byId.get(id).topic)).toEqual(Array(4).fill('anger'));

  await answer({ reviewer: 'bob', count: 1 });
  await answer({ reviewer: 'eve', count: 1 }, opposite);
  const terminal = openTerminal(folder, { words: ['review', 'posts', '--adjudicate'] });
  await terminal.sees(/bob: \S+ · eve: \S+/);
  expect(terminal.screen).not.toContain('intended');
  await terminal.press(' 2', 'No post is left');
  expect((await review({ status: true })).verdicts).toEqual({ labelled: 1 });
});

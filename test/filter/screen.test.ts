import { expect, test } from 'vitest';
import { articleSentences } from '../../src/text/article/sentences.js';
import { command } from '../support/command.js';
import { scratchFile, scratchWorkspace } from '../support/workspace.js';

const linesOf = async (lines, format, lineEnd = '\n') =>
  (await articleSentences(lines.join(lineEnd), format)).map(({ line, text }) => `${line} ${text}`);
const rowsOf = (stdout) =>
  stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test.each(['\n', '\r\n', '\r'])('plain text with %j: headlines stand alone and wrapped lines join', async (lineEnd) => {
  const lines = [
    'Town mourns',
    'Mayor speaks',
    '',
    'It was late. The news came from',
    'Leeds, and was read by Councillor',
    'Jones. All stood.',
  ];
  expect(await linesOf(lines, 'text', lineEnd)).toEqual([
    '1 Town mourns',
    '2 Mayor speaks',
    '4 It was late.',
    '4 The news came from Leeds, and was read by Councillor Jones.',
    '6 All stood.',
  ]);
});

test('Markdown keeps its lines through front matter, lists, quotations, tables and code', async () => {
  const lines = [
    '---',
    'title: One',
    '---',
    '# Two',
    '',
    '[ref]: http://example.org',
    '',
    '- **Three** [goes](a.html)',
    '  on. Four.',
    '',
    '- > Five',
    '',
    '| Six |',
    '|---|',
    '| Seven |',
    '',
    '```',
    'Eight',
    '```',
  ];
  expect(await linesOf(lines, 'markdown')).toEqual([
    '2 title: One',
    '4 Two',
    '8 Three goes on.',
    '9 Four.',
    '11 Five',
    '13 Six',
    '15 Seven',
    '18 Eight',
  ]);
});

test('HTML keeps its lines through tags, comments and scripts', async () => {
  const lines = [
    '<title>One</title><meta name="description" content="Two">',
    '<script>',
    'hidden("<p>")</script><!--',
    'hidden --><p',
    ' class="a">Three &amp;',
    '<x-link>on</x-link>.',
    'Four<br>Five<img alt="Six"></p>',
  ];
  expect((await linesOf(lines, 'html')).sort()).toEqual([
    '1 One',
    '1 Two',
    '5 Three & on.',
    '7 Five',
    '7 Four',
    '7 Six',
  ]);
});

test('shows the words, category and advice, and fails a pipeline only when asked', async () => {
  const { folder } = scratchWorkspace();
  const file = scratchFile('story.md', 'He was 54.\n\nPolice said he **drowned**\nhimself.\n');
  const shown = await command(folder, ['screen', file]);
  expect(shown.status).toBe(0);
  expect(shown.stdout).toMatch(
    /^line 3: Police said he drowned himself\.\n {2}drowning: "drowned himself"\n {2}Leave out .*\n$/,
  );

  const failed = await command(folder, ['screen', file, '--fail', '--json']);
  expect(failed.status).toBe(1);
  expect(rowsOf(failed.stdout)).toMatchObject([
    { line: 1, text: 'He was 54.', method: false, categories: [] },
    { line: 3, method: true, categories: ['drowning'] },
  ]);
});

test('an empty article does not pass a pipeline', async () => {
  expect((await command(scratchWorkspace().folder, ['screen', '--fail'])).status).toBe(1);
});

test('reads standard input, and says what it could not assess', async () => {
  const input = '<p>He died by suicide.</p><p>La familia ha pedido que se respete su intimidad en estos días.</p>';
  const { status, stdout, stderr } = await command(scratchWorkspace().folder, ['screen', '-', '--fail', '--json'], {
    input,
  });
  expect(status).toBe(0);
  expect(rowsOf(stdout).map(({ assessed }) => assessed)).toEqual([true, false]);
  expect(stderr).toMatch(/0 of 2; not assessed.*: 1/);
});

test('a classifier on the method scheme decides in place of the patterns, and no other may', async () => {
  const { folder, workbench, addDataset } = scratchWorkspace();
  const rows = (positive, negative) =>
    Array.from({ length: 20 }, (_, n) =>
      n % 2 ? { text: `the zebra ran ${n}`, label: positive } : { text: `he shot himself ${n}`, label: negative },
    );
  await addDataset('news', rows('method', 'no-method'), 'method');
  await addDataset('posts', rows('suicidal', 'non-suicidal'));
  for (const name of ['news', 'posts']) await workbench.train({ datasets: [name], name: `on-${name}`, learner: 'svm' });
  const screen = (name) =>
    command(folder, ['screen', '--classifier', name, '--json'], { input: 'The zebra ran. He shot himself.' });
  expect(rowsOf((await screen('on-news')).stdout)).toMatchObject([
    { method: true, advice: [expect.any(String)] },
    { method: false, categories: [] },
  ]);
  expect(await screen('on-posts')).toMatchObject({ status: 2, stderr: expect.stringContaining('method scheme') });
});

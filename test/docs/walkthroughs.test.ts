import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/base/paths.js';
import { posts } from '../classify/posts.js';
import { COMMAND } from '../support/command.js';
import { modelServer } from '../support/model-server.js';
import { scratchFile } from '../support/workspace.js';

test("the walk-throughs' commands run as written", async () => {
  const server = await modelServer();
  const rows = posts(120, 1).map(({ text, label }) => `${text},${label}`);
  const cwd = dirname(scratchFile('posts.csv', ['text,label', ...rows].join('\n')));
  const blocks = readFileSync(packagePath('docs/walkthroughs.md'), 'utf8').matchAll(/^```sh\n(.*?)^```/gms);
  const script = ['understudy() { node "$COMMAND" "$@"; }', ...[...blocks].map(([, block]) => block)].join('\n');
  const env = { ...process.env, COMMAND, OLLAMA_HOST: server.origin, UNDERSTUDY_WORKSPACE: '' };
  const { stdout } = await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', script], { cwd, env });
  expect(stdout).toMatch(/With embedding, kept (is worth|does no better than guessing)/);
  expect(stdout).toContain('triage: svm, scheme urgency');
  expect(readdirSync(cwd)).toEqual(expect.arrayContaining(['bob.html', 'corpus', 'for-referees', 'mixes.html']));
});

test('every link between the pages leads to a file and a heading', () => {
  const pages = ['README.md', 'datasets/README.md', ...readdirSync(packagePath('docs')).map((name) => `docs/${name}`)];
  const anchorsOf = (path) =>
    [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages
    .filter((page) => page.endsWith('.md'))
    .flatMap((page) =>
      [...readFileSync(packagePath(page), 'utf8').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)]
        .filter(([, file, anchor]) => {
          const target = file ? join(dirname(packagePath(page)), file) : packagePath(page);
          return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
        })
        .map(([link]) => `${page}: ${link}`),
    );
  expect(broken).toEqual([]);
});

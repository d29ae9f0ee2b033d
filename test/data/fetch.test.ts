import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { BUNDLED_DATASETS } from '../../src/corpus/bundled.js';
import { loadCatalogue, Unreachable } from '../../src/corpus/catalogue.js';
import { labelsOf, loadScheme } from '../../src/corpus/scheme.js';
import { scratchFile, scratchWorkspace } from '../support/workspace.js';
import { filesHolding, messageOf } from './support.js';

const FILES = {
  '/train.csv':
    ',title,selftext,author,url,is_suicide\n0,One,Body,MARKER_ann,MARKER_url,1\n1,Two,emptypost,MARKER_bob,,0\n',
  '/test.csv': ',title,selftext,author,url,is_suicide\n0,Three,Body,MARKER_ann,MARKER_url,0\n',
};

/** A catalogue with one set, `forum`, on a loopback server. */
async function serveCatalogue(answer = (path, response) => response.end(FILES[path])) {
  const server = createServer((request, response) => answer(request.url, response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const files = ['train', 'test'].map((part) => ({
    url: `http://127.0.0.1:${server.address().port}/${part}.csv`,
    sha256: hash('sha256', FILES[`/${part}.csv`]),
    part,
  }));
  return scratchFile('catalogue.yaml', JSON.stringify({ forum: { ...loadCatalogue().get('sdcnl'), files } }));
}

test('a catalogue set arrives with its parts, and nothing that names an author', async () => {
  const { workbench, folder } = scratchWorkspace();
  const fetched = await workbench.fetch({ source: 'forum', catalogue: await serveCatalogue() });
  expect(fetched).toMatchObject({
    size: 3,
    real: true,
    parts: [
      { name: 'forum-train', size: 2 },
      { name: 'forum-test', size: 1 },
    ],
  });
  const [first, , third] = workbench.samples('forum');
  expect(first).toMatchObject({ text: 'One\n\nBody', label: 'suicidal', origin: 'real', group: third.group });
  expect(filesHolding(folder, 'MARKER')).toEqual([]);
});

test('a file with another checksum is refused and not kept', async () => {
  const { workbench, folder } = scratchWorkspace();
  const catalogue = await serveCatalogue((path, response) => response.end(`${FILES[path]}\n`));
  expect(await messageOf(workbench.fetch({ source: 'forum', catalogue }))).toContain('SHA-256');
  expect([await workbench.list(), filesHolding(folder, 'MARKER')]).toEqual([[], []]);
});

test.each([
  ['an error status', (_, response) => response.writeHead(503).end()],
  ['a dropped connection', (_, response) => response.destroy()],
  ['a body that is cut off', (_, response) => response.write('some', () => response.destroy())],
])('%s is Unreachable', async (_, answer) => {
  const { workbench } = scratchWorkspace();
  await expect(workbench.fetch({ source: 'forum', catalogue: await serveCatalogue(answer) })).rejects.toThrow(
    Unreachable,
  );
  expect(await workbench.list()).toEqual([]);
});

test.each(BUNDLED_DATASETS)('%s is bundled, synthetic and labelled within its scheme', async (source) => {
  const { workbench } = scratchWorkspace();
  const { real, size, scheme, labels } = await workbench.fetch({ source });
  expect(real).toBe(false);
  expect(Object.keys(labels)).toEqual(labelsOf(loadScheme(scheme)));
  expect((await workbench.show({ name: source })).origins).toEqual({ generated: size });
});

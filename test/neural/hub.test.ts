import { hash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { packagePath } from '../../src/base/paths.js';
import { unwatched } from '../../src/base/work.js';
import { fetchModel } from '../../src/neural/hub.js';
import { openLocalProvider } from '../../src/providers/local.js';
import { eachOf } from '../../src/providers/provider.js';
import { scratchFolder } from '../support/workspace.js';
import { copyOf, fixture, user } from './language-models.js';

const COMMIT = 'c'.repeat(40);
const WEIGHTS = 'model.safetensors';

afterEach(() => vi.unstubAllEnvs());

const fetchTiny = (work = unwatched) => fetchModel('owner/tiny', ['llama'], work);
const bytesOf = (folder, file) => readFileSync(join(folder, file));

/** A hub on loopback that serves one model, and empty caches. `hub.send` decides how weights are sent. */
async function startHub(folder = fixture('llama-tied')) {
  const tree = readdirSync(folder).map((path) => {
    const bytes = bytesOf(folder, path);
    const oid = hash('sha1', Buffer.concat([Buffer.from(`blob ${bytes.length}\0`), bytes]));
    return {
      path,
      size: bytes.length,
      oid,
      lfs: path.endsWith('.safetensors') ? { oid: hash('sha256', bytes) } : undefined,
    };
  });
  const hub = { requests: [], send: (response, bytes) => response.end(bytes), ranges: true, home: scratchFolder() };
  const server = createServer(({ url, headers }, response) => {
    hub.requests.push({ file: basename(url), ...headers });
    if (!url.includes('owner/tiny')) return response.writeHead(401).end();
    if (url.includes('/revision/')) return response.end(JSON.stringify({ id: 'owner/tiny', sha: COMMIT }));
    if (url.includes('/tree/')) return response.end(JSON.stringify(tree));
    const from = hub.ranges ? Number(headers.range?.match(/\d+/)[0] ?? 0) : 0;
    const bytes = bytesOf(folder, basename(url)).subarray(from);
    response.writeHead(from > 0 ? 206 : 200, { 'content-length': bytes.length });
    return url.endsWith(WEIGHTS) ? hub.send(response, bytes) : response.end(bytes);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  hub.stop = () => server.close().closeAllConnections();
  onTestFinished(hub.stop);
  const unset = ['HF_HUB_CACHE', 'HUGGINGFACE_HUB_CACHE', 'HF_HUB_OFFLINE', 'TRANSFORMERS_OFFLINE', 'HF_TOKEN'];
  for (const name of unset) vi.stubEnv(name, '');
  vi.stubEnv('no_proxy', '127.0.0.1');
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${server.address().port}/`);
  vi.stubEnv('HF_HOME', hub.home);
  vi.stubEnv('UNDERSTUDY_CACHE', scratchFolder());
  hub.asked = (file) => hub.requests.filter((request) => request.file === file);
  return hub;
}

function expectWhole({ folder }, source = fixture('llama-tied')) {
  for (const file of readdirSync(source)) expect(bytesOf(folder, file).equals(bytesOf(source, file)), file).toBe(true);
}

const dropAfter = (response, bytes) => response.write(bytes, () => setTimeout(() => response.destroy(), 50));

test.each(['llama-tied', 'llama-grouped'])(
  "%s is cached in Python's layout, and then needs no network",
  async (name) => {
    const hub = await startHub(fixture(name));
    vi.stubEnv('HF_TOKEN', 'placeholder');
    const model = await fetchTiny();
    const cache = join(hub.home, 'hub', 'models--owner--tiny');
    expect(model).toEqual({ name: 'owner/tiny', folder: join(cache, 'snapshots', COMMIT), revision: COMMIT });
    expect(readFileSync(join(cache, 'refs', 'main'), 'utf8')).toBe(COMMIT);
    expect(realpathSync(join(model.folder, 'config.json'))).toMatch(/blobs.[0-9a-f]{40}$/);
    expect(hub.requests[0].authorization).toBe('Bearer placeholder');
    expectWhole(model, fixture(name));
    hub.stop();
    // With nothing of ours left, the cache is as another client would leave it.
    vi.stubEnv('UNDERSTUDY_CACHE', scratchFolder());
    expect(await fetchTiny()).toEqual(model);
  },
);

test("the built-in provider's first request downloads its model", async () => {
  const hub = await startHub();
  const requests = eachOf([{ key: 'first', messages: user('Hello'), seed: 1, maxTokens: 2 }]);
  const replies = [];
  for await (const reply of openLocalProvider('owner/tiny', {}).replies(requests, unwatched)) replies.push(reply);
  expect(replies).toMatchObject([{ key: 'first', text: expect.any(String) }]);
  expect(hub.asked(WEIGHTS)).toHaveLength(1);
});

test('a download goes on from where each dropped connection left it', async () => {
  const hub = await startHub();
  hub.send = (response, bytes) =>
    bytes.length > 15_000 ? dropAfter(response, bytes.subarray(0, 15_000)) : response.end(bytes);
  expectWhole(await fetchTiny());
  expect(
    hub
      .asked(WEIGHTS)
      .slice(0, 3)
      .map(({ range }) => range),
  ).toEqual([undefined, 'bytes=15000-', 'bytes=30000-']);
});

test('a server that ignores ranges is read from the start', async () => {
  const hub = await startHub();
  hub.ranges = false;
  hub.send = (response, bytes) =>
    hub.asked(WEIGHTS).length === 1 ? dropAfter(response, bytes.subarray(0, 500)) : response.end(bytes);
  expectWhole(await fetchTiny());
});

test('bytes that fail their checksum are never used, and the same call works later', async () => {
  const hub = await startHub();
  hub.send = (response, bytes) => response.end(Buffer.alloc(bytes.length));
  await expect(fetchTiny()).rejects.toThrow(/did not match its checksum/);
  hub.send = (response, bytes) => response.end(bytes);
  expectWhole(await fetchTiny());
});

test('a cancelled download stops, and the next one resumes it', async () => {
  const hub = await startHub();
  const controller = new AbortController();
  hub.send = (response, bytes) =>
    response.write(bytes.subarray(0, 500), () => setTimeout(() => controller.abort(), 200));
  await expect(fetchTiny({ ...unwatched, signal: controller.signal })).rejects.toMatchObject({ name: 'AbortError' });
  hub.send = (response, bytes) => response.end(bytes);
  expectWhole(await fetchTiny());
  expect(hub.asked(WEIGHTS)[1].range).toBe('bytes=500-');
});

const flipOneBit = (path) =>
  writeFileSync(
    path,
    readFileSync(path).map((byte, at) => byte ^ Number(at === 100)),
  );

test.each([
  [WEIGHTS, 'has one bit flipped', flipOneBit],
  [WEIGHTS, 'is emptied', (path) => writeFileSync(path, '')],
  ['tokenizer.json', 'has one bit flipped', flipOneBit],
  ['chat_template.jinja', 'is deleted', (path) => rmSync(path)],
])('only %s is fetched again when it %s', async (file, _, damage) => {
  const hub = await startHub();
  damage(realpathSync(join((await fetchTiny()).folder, file)));
  vi.stubEnv('HF_HUB_OFFLINE', 'yes');
  await expect(fetchTiny()).rejects.toThrow(/missing or damaged.*Unset HF_HUB_OFFLINE/);
  vi.stubEnv('HF_HUB_OFFLINE', '0');
  hub.requests.length = 0;
  expectWhole(await fetchTiny());
  expect(hub.requests.map((request) => request.file)).toEqual([COMMIT, `${COMMIT}?recursive=true`, file]);
});

test('two callers at once download each file once', async () => {
  const hub = await startHub();
  for (const model of await Promise.all([fetchTiny(), fetchTiny()])) expectWhole(model);
  expect(hub.asked(WEIGHTS)).toHaveLength(1);
});

test('a model of the wrong type is refused before its weights are fetched', async () => {
  const hub = await startHub(fixture('t5'));
  await expect(fetchTiny()).rejects.toThrow('owner/tiny is a "t5" model. Choose one of these types: llama.');
  expect(hub.asked(WEIGHTS)).toEqual([]);
});

test('each way of not getting a model has its own message', async () => {
  const folder = copyOf('llama-tied');
  rmSync(join(folder, WEIGHTS));
  const hub = await startHub(folder);
  const fetching = (name) => expect(fetchModel(name, ['llama'], unwatched)).rejects;
  await fetching('owner/other').toThrow(/Check the name.*HF_TOKEN/);
  await fetching('./no/such/folder').toThrow(/neither a model's folder nor/);
  await fetching(folder).toThrow(/The folder .* has no model.safetensors/);
  await fetching('owner/tiny').toThrow('owner/tiny has no model.safetensors');
  hub.stop();
  await fetching('owner/tiny').toThrow(/ECONNREFUSED.*Check the connection/);
});

test('pytorch_model.bin is fetched only when there are no safetensors', async () => {
  const published = packagePath('test/fixtures/encoder/deberta-published');
  await startHub(published);
  expectWhole(await fetchModel('owner/tiny', ['deberta-v2'], unwatched), published);

  const both = copyOf('llama-tied');
  writeFileSync(join(both, 'pytorch_model.bin'), 'unused');
  const hub = await startHub(both);
  await fetchTiny();
  expect(hub.asked('pytorch_model.bin')).toEqual([]);
});

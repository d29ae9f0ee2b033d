import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Random } from '../../src/base/random.js';
import { ollamaAddresses, openaiKeyFor } from '../../src/providers/addresses.js';
import { command, startCommand } from '../support/command.js';
import { modelServer, problem } from '../support/model-server.js';
import { scratchFolder, scratchWorkspace } from '../support/workspace.js';

const KEY = 'placeholder-key-0123456789';
const UNSET = { OPENAI_API_KEY: '', OPENAI_BASE_URL: '', OLLAMA_HOST: '' };

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['SIGINT', 130],
  ['SIGKILL', null],
])('%s loses no stored reply, the cap holds, and the same command finishes', async (signal, status) => {
  const random = new Random('kill', signal);
  let running;
  let killAt;
  const server = await modelServer(({ number }) => {
    if (number === killAt) running.child.kill(signal);
    if (number >= killAt) return 'hang';
  });
  const { folder, workbench } = scratchWorkspace();
  const priced = ['--max-tokens', '20', '--price', '0,50000'];
  const words = [
    'generate',
    '--name',
    'posts',
    '--count',
    '60',
    '--concurrency',
    '4',
    '--json',
    ...priced,
    ...server.flags,
  ];
  for (let kill = 0; kill < 2; kill++) {
    killAt = server.calls.length + 8 + random.below(10);
    running = startCommand(folder, words);
    expect((await running.finished).status).toBe(status);
  }
  killAt = Infinity;
  expect((await command(folder, [...words, '--max-cost', '50'])).status).toBe(1);
  expect(server.calls.length).toBeLessThanOrEqual(50);
  const { stdout } = await command(folder, words);
  expect(JSON.parse(stdout).outcomes).toEqual({ accepted: 60 });
  expect(server.calls.length).toBeLessThanOrEqual(60 + 2 * 4);

  await workbench.generate({ name: 'undisturbed', count: 60, maxTokens: 20, ...server.openai });
  expect([...workbench.samples('posts')]).toEqual([...workbench.samples('undisturbed')]);
});

describe('keys', () => {
  test('go only to the server that the environment names, and are never stored or shown', async () => {
    const own = await modelServer(({ number }) =>
      number === 2 ? problem(401, { message: `Wrong key ${KEY}` }) : undefined,
    );
    const other = await modelServer();
    const folder = join(scratchFolder(), 'workspace');
    const secrets = {
      OPENAI_API_KEY: KEY,
      OPENAI_ORG_ID: KEY,
      OPENAI_CUSTOM_HEADERS: `api-key: ${KEY}`,
      OPENAI_LOG: 'debug',
    };
    const env = { ...secrets, OPENAI_BASE_URL: own.openai.baseUrl[0] };
    const generate = (name, ...flags) =>
      command(folder, ['generate', '--name', name, '--count', '4', ...flags], { env });
    const runs = [
      await generate('first', '--model', 'openai:small'),
      await generate('second', ...other.flags),
      await generate('third', '--model', 'openai:small', '--base-url', other.origin.replace('//', `//me:${KEY}@`)),
    ];
    expect(runs.map(({ status }) => status)).toEqual([1, 0, 2]);
    expect(runs[0].stderr).toMatch('Check OPENAI_API_KEY');
    expect(own.calls[0].headers.authorization).toBe(`Bearer ${KEY}`);
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join();
    expect(stored).toContain('I saw the');
    expect(stored + JSON.stringify([runs, other.calls])).not.toContain(KEY);
  });

  test('do not follow a redirect', async () => {
    const other = await modelServer();
    const own = await modelServer(({ path }) => ({ status: 307, headers: { location: other.origin + path }, raw: '' }));
    await expect(scratchWorkspace().workbench.generate({ name: 'posts', ...own.openai })).rejects.toThrow('Redirects');
    expect(other.calls).toEqual([]);
  });

  test("belong to OpenAI's own address when no other is set", () => {
    vi.stubEnv('OPENAI_BASE_URL', '').stubEnv('OPENAI_API_KEY', KEY);
    const addresses = ['https://api.openai.com/v1', 'http://api.openai.com/v1', 'https://api.openai.com.example/v1'];
    expect(addresses.map(openaiKeyFor)).toEqual([KEY, undefined, undefined]);
  });
});

test.each([
  ['box', 'http://box:11434'],
  [':1234', 'http://127.0.0.1:1234'],
  ['0.0.0.0', 'http://127.0.0.1:11434'],
  ['http://box/', 'http://box'],
])('OLLAMA_HOST=%s means %s', (host, address) => {
  vi.stubEnv('OLLAMA_HOST', host);
  expect(ollamaAddresses()).toEqual([address]);
});

test('doctor checks the servers that are configured, and says what to mend', async () => {
  const [openai, ollama] = [await modelServer(), await modelServer()];
  const env = { ...UNSET, OPENAI_API_KEY: KEY, OPENAI_BASE_URL: openai.openai.baseUrl[0], OLLAMA_HOST: ollama.origin };
  const folder = join(scratchFolder(), 'workspace');
  const well = await command(folder, ['doctor', '--model', 'ollama:small'], { env });
  expect([well.status, well.stdout]).toEqual([
    0,
    expect.stringMatching(/ok +Ollama .* has small\nok +OpenAI .* lists 2 models/),
  ]);
  expect(well.stdout).not.toContain(KEY);

  ollama.stop();
  const ill = await command(folder, ['doctor', '--model', 'openai:absent', '--json'], { env });
  const problems = JSON.parse(ill.stdout).checks.filter(({ status }) => status === 'problem');
  expect([ill.status, ...problems.map(({ detail }) => detail)]).toEqual([
    1,
    expect.stringMatching('ollama serve'),
    expect.stringMatching('does not list a model "absent"'),
  ]);
  expect(openai.chats()).toEqual([]);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { UsageError } from '../../src/base/errors.js';
import { packagePath } from '../../src/base/paths.js';
import { unwatched } from '../../src/base/work.js';
import { Host } from '../../src/neural/host.js';
import { fixture } from './language-models.js';

function startHost() {
  const host = new Host(fixture('service.mjs'));
  onTestFinished(() => host.close());
  return host;
}

test('typed arrays, events and errors cross to the parent as themselves', async () => {
  const host = startHost();
  const events = [];
  const work = { ...unwatched, emit: (event) => events.push(event) };
  expect(await host.call('doubled', Float32Array.of(1, 2, 3).subarray(1), work)).toEqual(Float32Array.of(4, 6));
  expect(events).toEqual([{ type: 'note', message: 'Doubling' }]);
  await expect(host.call('refuse', null, work)).rejects.toEqual(new UsageError('Choose another.'));
});

test('leaving a stream or aborting a call cancels it in the child', async () => {
  const host = startHost();
  for await (const number of host.stream('count', null, unwatched)) if (number === 2) break;
  const controller = new AbortController();
  const counting = host.call('count', null, { ...unwatched, signal: controller.signal });
  await host.call('pid', null, unwatched);
  controller.abort(new Error('stop'));
  await expect(counting).rejects.toThrow('stop');
  expect(await host.call('cancellations', null, unwatched)).toBe(2);
});

test('a crash fails every call with advice, and the next call starts afresh', async () => {
  const host = startHost();
  const first = await host.call('pid', null, unwatched);
  const calls = await Promise.allSettled(['count', 'crash'].map((name) => host.call(name, null, unwatched)));
  for (const { reason } of calls) expect(String(reason)).toMatch(/^Failure.*SIGKILL.*smaller model/);
  expect(await host.call('pid', null, unwatched)).not.toBe(first);
});

function isRunning(pid) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

test.runIf(process.platform === 'linux').each([
  ['ends by itself', ''],
  [
    'is killed during a call',
    `for await (const _ of host.stream('count', 0, unwatched)) process.kill(process.pid, 9);`,
  ],
])('the child goes when its parent %s', async (_, ending) => {
  const script = `
    import { Host } from ${JSON.stringify(packagePath('dist/neural/host.js'))};
    import { unwatched } from ${JSON.stringify(packagePath('dist/base/work.js'))};
    const host = new Host(${JSON.stringify(fixture('service.mjs'))});
    process.stdout.write(String(await host.call('pid', 0, unwatched)));
    ${ending}`;
  const parent = spawn(process.execPath, ['--input-type=module', '-e', script]);
  const [[pid]] = await Promise.all([once(parent.stdout, 'data'), once(parent, 'exit')]);
  await expect.poll(() => isRunning(Number(pid)), { timeout: 20_000 }).toBe(false);
});

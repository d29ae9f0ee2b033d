import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Failure, UsageError } from '../../src/base/errors.js';
import { createMember } from '../../src/corpus/sample.js';
import { loadScheme } from '../../src/corpus/scheme.js';
import { jobOptions } from '../../src/steps/core/job-options.js';
import { naming, newName, volatile } from '../../src/steps/core/options.js';
import { defineStep, stepOptions } from '../../src/steps/core/step.js';
import { scratchFile, scratchWorkspace } from '../support/workspace.js';

const post = (text) => createMember({ text, origin: 'generated', label: 'suicidal', provenance: { source: 'test' } });

/** A step that does `body`, then publishes one dataset of `count` posts. */
function setUp(body = async (_context) => {}, extra = {}) {
  const scratch = scratchWorkspace();
  const calls = [];
  const step = defineStep({
    summary: '',
    options: stepOptions({
      name: newName('').default('made'),
      count: z.int().default(2),
      from: naming('dataset', '').optional(),
      file: naming('file', '').optional(),
      pace: volatile(z.int().default(1)),
      ...jobOptions,
    }),
    outputs: ({ name }) => [name],
    load: async () => ({
      present: String,
      async run({ name, count }, context) {
        calls.push(count);
        const posts = Array.from({ length: count }, (_, index) => post(`post ${index}`));
        const { size } = await context.run.writeDataset(name, loadScheme('binary'), posts);
        await body(context);
        return { size };
      },
    }),
    ...extra,
  });
  const { workspace } = scratch.session;
  return { ...scratch, workspace, calls, make: (options = {}) => scratch.session.execute('make', step, options) };
}

describe('a finished run', () => {
  test('is not done again, even at another pace', async () => {
    const { make, calls } = setUp();
    expect([await make(), await make({ pace: 9 })]).toEqual([{ size: 2 }, { size: 2 }]);
    expect(calls).toEqual([2]);
  });

  test.each([{ count: 3 }, { seed: 1 }])('keeps its name from a run with %o', async (changed) => {
    const { make, workspace } = setUp();
    await make();
    await expect(make(changed)).rejects.toThrow(UsageError);
    expect(workspace.dataset('made').item.details.size).toBe(2);
  });

  test('gives way to a changed run if its step replaces', async () => {
    const { make, workspace } = setUp(undefined, { replaces: true });
    await make();
    await make({ count: 3 });
    expect([...workspace.dataset('made').members()]).toHaveLength(3);
    expect(workspace.runs.all()).toHaveLength(1);
  });

  test('is keyed by what its inputs hold, not by their names', async () => {
    const { make, calls, addDataset } = setUp();
    await Promise.all([addDataset('a', [post('x')]), addDataset('b', [post('x')]), addDataset('c', [post('y')])]);
    const file = scratchFile('one.txt', 'same');
    await make({ from: 'a', file });
    await make({ from: 'b', file: scratchFile('two.txt', 'same') });
    expect(calls).toHaveLength(1);
    await expect(make({ from: 'c', file })).rejects.toThrow('other inputs');
    writeFileSync(file, 'changed');
    await expect(make({ from: 'a', file })).rejects.toThrow('other inputs');
  });

  test('stores no secret option', async () => {
    const { make, folder } = setUp();
    await make({ queue: 'redis://:hunter2@localhost' });
    const files = readdirSync(folder).filter((name) => name.startsWith('workspace.db'));
    expect(files.map((name) => readFileSync(join(folder, name), 'latin1')).join()).not.toContain('hunter2');
  });
});

describe('an unfinished run', () => {
  test('leaves nothing if it stored nothing to resume from', async () => {
    const { make, workspace } = setUp(async () => Promise.reject(new Failure('broke')));
    await expect(make()).rejects.toThrow('broke');
    expect(workspace.runs.all()).toEqual([]);
    expect(workspace.database.prepare('SELECT count(*) FROM samples').pluck().get()).toBe(0);
  });

  test('publishes nothing, holds its name, and resumes from its records', async () => {
    const { make, workspace } = setUp(async ({ run }) => {
      if (run.records.get('paid')) return;
      run.records.put('paid', true);
      throw new Failure('broke');
    });
    await expect(make()).rejects.toThrow('broke');
    expect(workspace.items.all()).toEqual([]);
    await expect(make({ count: 5 })).rejects.toThrow('unfinished run');
    expect(await make()).toEqual({ size: 2 });
  });

  test('has one owner', async () => {
    let second;
    const { make } = setUp(async () => {
      second = await make().catch((error) => error);
    });
    await make();
    expect(second.message).toContain('Another command is making "made"');
  });
});

test('a workspace is private and ignores itself in git', () => {
  const { folder } = setUp();
  expect(statSync(folder).mode & 0o077).toBe(0);
  expect(readFileSync(join(folder, '.gitignore'), 'utf8')).toBe('*\n');
});

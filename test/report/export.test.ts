import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { csvLine } from '../../src/corpus/formats/write.js';
import { createChild, createMember } from '../../src/corpus/sample.js';
import { posts } from '../classify/posts.js';
import { generated } from '../experiments/support.js';
import { command } from '../support/command.js';
import { scratchFile, scratchFolder, scratchWorkspace } from '../support/workspace.js';

function everythingIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join('\n');
}

function modelFolder(card) {
  const folder = join(scratchFolder(), 'tiny-writer');
  mkdirSync(folder);
  for (const file of ['config.json', 'tokenizer.json', 'model.safetensors']) writeFileSync(join(folder, file), '{}');
  writeFileSync(join(folder, 'README.md'), card);
  return folder;
}

test("a dataset's folder has splits that keep families whole, a card, a funnel and licences", async () => {
  const { workbench, addDataset } = scratchWorkspace();
  const local = modelFolder('---\nlibrary_name: x\nlicense: apache-2.0\n---\nlicense: not this');
  const parents = posts(40, 1).map((row, index) => {
    const provenance = {
      source: 'generate',
      model: index < 30 ? `local:${local}` : 'openai:big',
      template: 'varied',
      settings: { temperature: 1 },
    };
    return createMember({ ...row, origin: 'generated', provenance });
  });
  const children = parents.map((parent, index) =>
    createChild(parent, `child ${index}`, { source: 'augmenter', augmenter: 'truncate' }),
  );
  await addDataset('made', [
    ...parents,
    ...children,
    { text: 'I cannot fulfill this request.', origin: 'generated', label: 'suicidal' },
  ]);
  await workbench.filter({ dataset: 'made', name: 'kept', children: 'none' });
  const to = join(scratchFolder(), 'set/');
  expect(await workbench.export({ name: 'kept', to })).toMatchObject({ size: 80 });

  const groups = [];
  for (const split of ['train', 'validation', 'test']) {
    await workbench.import({ file: join(to, `${split}.parquet`), name: split });
    groups.push(new Set([...workbench.samples(split)].map(({ group }) => group)));
  }
  expect(groups.map(({ size }) => size)).toEqual([32, 4, 4]);
  const read = (file) => readFileSync(join(to, file), 'utf8');
  expect(read('README.md')).toContain(
    '30 were written by local:tiny-writer (prompt varied, temperature 1, no examples).',
  );
  expect(read('README.md')).toContain('40 are edits of other posts (truncate 40).');
  expect(read('README.md')).not.toContain(local);
  expect(read('funnel.csv')).toContain('dataset,step,kept,refused\r\nmade,fixture,81,0\r\nkept,filter,80,1');
  expect(read('LICENCES.md')).toMatch(/tiny-writer: apache-2\.0.*\n- openai:big: unknown/);
  await expect(workbench.export({ name: 'kept', to })).rejects.toThrow(/in use/);
});

test('a folder of real text needs --include-real', async () => {
  const { workbench, addDataset } = scratchWorkspace();
  await addDataset('real', posts(20, 1));
  await expect(workbench.export({ name: 'real', to: join(scratchFolder(), 'set') })).rejects.toThrow(/--include-real/);
});

async function exportedStudy(synthetic) {
  const { workbench, addDataset } = scratchWorkspace();
  const rows = posts(120, 1, { noise: 0.6 }).map(({ text, label }) => [`${text} secretword`, label]);
  const csv = [['text', 'label'], ...rows].map(csvLine).join('');
  const file = scratchFile('posts.csv', csv);
  await workbench.import({ file, name: 'real' });
  await workbench.split({ dataset: 'real' });
  await addDataset('made', generated(posts(30, 2, { noise: 0.6 })));
  const [source] = workbench.samples('real-train');
  await addDataset(
    'derived',
    generated(posts(30, 3)).map((row) => ({ ...row, text: `${row.text} secretword`, realAncestors: [source.id] })),
  );
  const options = {
    synthetic,
    real: 'real-train',
    test: ['real-test'],
    learner: ['svm'],
    realSizes: ['10', 'all'],
    repeats: 2,
  };
  const study = await workbench.study({ name: 'study', ...options });
  const to = join(scratchFolder(), 'study');
  await workbench.export({ name: 'study', to });
  const replay = (content) =>
    command(
      join(scratchFolder(), 'replay'),
      ['run', 'replay.yaml', '--json', '--set', `real=${scratchFile('mine.csv', content)}`],
      { cwd: to },
    );
  return { study, to, csv, file, replay };
}

test("a referee's own copy of the real file gives the same figures, and an edited one stops the replay", async () => {
  const { study, to, csv, file, replay } = await exportedStudy(['made']);
  expect(everythingIn(to)).not.toContain('secretword');
  expect(everythingIn(to)).not.toContain(file);

  const { status, stdout } = await replay(csv);
  const outcomes = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(status).toBe(0);
  expect(outcomes.find(({ step }) => step === 'study').result.tests).toEqual(JSON.parse(JSON.stringify(study.tests)));
  expect(outcomes.at(-1).result).toMatchObject({ name: 'study', checked: true });
  expect(await replay(csv.replaceAll('secretword', 'other'))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('posts or labels differ'),
  });
});

test('a set that derives from real text stays behind, and the README says so', async () => {
  const { to, csv, replay } = await exportedStudy(['made', 'derived']);
  expect(everythingIn(to)).not.toContain('secretword');
  expect(readFileSync(join(to, 'README.md'), 'utf8')).toContain('derived derives from real text');
  expect((await replay(csv)).status).toBe(0);
});

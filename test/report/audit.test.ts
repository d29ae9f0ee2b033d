import { expect, test } from 'vitest';
import { Random } from '../../src/base/random.js';
import { varietyOf } from '../../src/experiments/audit/diversity.js';
import { Reservoir } from '../../src/experiments/audit/posts.js';
import { command } from '../support/command.js';
import { scratchWorkspace } from '../support/workspace.js';

const VOCABULARY = Array.from({ length: 600 }, (_, index) => `w${index.toString(36)}x`);

/** Posts of random words, in which `signal` marks risk and `calm` its absence. */
function posts(count, seed, { origin = 'real', length = 30, extra = () => '' } = {}) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => {
    const atRisk = index % 2 === 0;
    const words = Array.from({ length }, () => random.pick(VOCABULARY));
    const text = [...words, atRisk ? 'signal signal' : 'calm calm', extra(atRisk, index)].join(' ');
    return { text, origin, label: atRisk ? 'suicidal' : 'non-suicidal' };
  });
}

const everyThird = (_, index) => (index % 3 === 0 ? 'tuesday' : '');

async function audited(made, real = posts(120, 1, { extra: everyThird })) {
  const space = scratchWorkspace();
  await space.addDataset('real', real);
  await space.addDataset('made', made);
  const audit = await space.workbench.audit({ dataset: 'made', against: 'real' });
  return { ...space, audit, checks: audit.findings.map(({ check }) => check) };
}

test('a set drawn like the real one has no findings, and cannot be told from it', async () => {
  const { audit, checks } = await audited(posts(120, 2, { origin: 'generated', extra: everyThird }));
  expect(checks).toEqual([]);
  expect(audit.discriminator.auroc.low).toBeLessThan(0.5);
  expect(audit.discriminator.auroc.high).toBeGreaterThan(0.5);
});

test('finds a planted giveaway, shortcut, wrong labels and short posts', async () => {
  const made = posts(120, 2, { origin: 'generated', length: 8, extra: (atRisk) => `delve ${atRisk ? 'tuesday' : ''}` });
  for (const index of [0, 2, 4]) made[index].label = 'non-suicidal';
  const { audit, checks, workbench } = await audited(made);
  expect(checks).toEqual(expect.arrayContaining(['labelErrors', 'shortcuts', 'length', 'discriminator']));
  expect(audit.giveaways[0]).toMatchObject({ word: 'delve', commonIn: 'dataset', realRate: 0 });
  expect(audit.shortcuts.map(({ word }) => word)).toEqual(['tuesday']);
  const ids = [...workbench.samples('made')].map(({ id }) => id);
  expect(audit.labelErrors.suspects.map(({ id }) => ids.indexOf(id)).sort()).toEqual([0, 2, 4]);
});

test('finds copies and sameness, and names no rare word of a real post', async () => {
  const real = posts(120, 1, { extra: (_, index) => (index < 9 ? 'secretname '.repeat(20) : '') });
  const same = posts(60, 2, { origin: 'generated', length: 4, extra: () => VOCABULARY.slice(0, 26).join(' ') });
  const copies = [real[0].text, `new words ${real[1].text.split(' ').slice(0, 16).join(' ')}`];
  const { audit, checks } = await audited([...same, ...copies.map((text) => ({ ...same[0], text }))], real);
  expect(audit.copying).toMatchObject({ nearCopies: 1, passages: 1 });
  expect(checks).toEqual(expect.arrayContaining(['copying', 'diversity']));
  expect(JSON.stringify(audit)).not.toContain('secretname');
});

test('with no real set, it reports gaps in coverage and what it could not measure', async () => {
  const { folder, addDataset } = scratchWorkspace();
  await addDataset('made', [{ text: 'One post.', label: 'suicidal', topic: 'anger', origin: 'generated' }]);
  const { status, stdout } = await command(folder, ['audit', 'made']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/too few posts/);
  expect(stdout).toMatch(/Scarce labels: non-suicidal \(0\)/);
  expect(stdout).toMatch(/No posts for: depression, .* and 7 more/);
  expect((await command(folder, ['audit', 'made', '--against', 'made'])).status).toBe(2);
});

test('variety has its known values for identical, disjoint and partly shared posts', () => {
  const post = ['a', 'b', 'c'];
  expect(varietyOf([post, post, post])).toMatchObject({
    distinct1: 1 / 3,
    selfSimilarity: 1,
    vendi: expect.closeTo(1),
  });
  expect(varietyOf([post, ['d', 'e', 'f']])).toMatchObject({
    distinct2: 1,
    selfSimilarity: 0,
    vendi: expect.closeTo(2),
  });
  // They share 3 of 5 words and pairs, so the eigenvalues are 0.8 and 0.2.
  expect(varietyOf([post, ['a', 'b', 'z']]).vendi).toBeCloseTo(0.8 ** -0.8 * 0.2 ** -0.2);
});

test('a reservoir draws from all of a stream', () => {
  const reservoir = new Reservoir(1000, 0);
  for (let item = 0; item < 10_000; item++) reservoir.offer(item);
  const late = reservoir.drawn().filter((item) => item >= 5000).length;
  expect(Math.abs(late - 500)).toBeLessThan(60);
});

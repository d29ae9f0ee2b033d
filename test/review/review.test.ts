import { expect, test } from 'vitest';
import { createChild } from '../../src/corpus/sample.js';
import { messageOf } from '../data/support.js';
import { opposite, reviewable } from './support.js';

test('two reviewers meet the same posts, a dispute is settled, and applying reports the share changed', async () => {
  const { answer, review, workbench } = await reviewable();
  const ann = await answer({ reviewer: 'ann', count: 10 }, (member, place) =>
    place < 2 ? opposite(member) : member.label,
  );
  expect(ann.errorRate).toMatchObject({ checked: 10, errors: 2, advice: 'continue' });
  const bob = await answer({ reviewer: 'bob', count: 10 }, (member, place) =>
    place < 1 ? opposite(member) : member.label,
  );
  expect(bob).toMatchObject({
    members: ann.members,
    verdicts: { labelled: 9, disputed: 1 },
    pairs: [{ shared: 10, agreement: 0.9 }],
  });
  expect((await review({ apply: 'early' })).applied).toMatchObject({ size: 40, labelled: 9, changed: 1, disputed: 1 });

  const settled = await answer({ adjudicate: true });
  expect(settled).toMatchObject({
    members: [ann.members[1]],
    errorRate: { errors: 1 },
    pairs: bob.pairs,
    alpha: bob.alpha,
  });
  expect(await messageOf(review({ apply: 'early' }))).toContain('"early" exists');
  expect((await review({ apply: 'gold', reviewedOnly: true })).applied).toMatchObject({ size: 10, changedShare: 0.1 });
  expect([...workbench.samples('gold')].find(({ id }) => id === ann.members[0].id).label).toBe(
    opposite(ann.members[0]),
  );
  expect((await workbench.show({ name: 'gold' })).command).toBe('understudy review posts --apply gold --reviewed-only');
});

test('likely errors come first in their own queue, and do not move the estimate', async () => {
  const flipped = [3, 41, 77];
  const { answer, review } = await reviewable(200, (index) =>
    flipped.includes(index) ? { label: 'non-suicidal' } : {},
  );
  const truth = ({ text }) => (text.startsWith('gloomy') ? 'suicidal' : 'non-suicidal');
  const { members, errorRate } = await answer({ suspects: true, count: 3 }, truth);
  expect(members.map(({ text }) => Number(/\d+/.exec(text))).sort((one, other) => one - other)).toEqual(flipped);
  expect(errorRate.checked).toBe(0);
  await answer({ count: 200 }, truth);
  expect((await review({ status: true })).errorRate).toMatchObject({
    checked: 200,
    errors: 3,
    low: 0.015,
    high: 0.015,
  });
});

test('a pattern match in a post that is labelled safe makes it a suspect', async () => {
  const { review, byId } = await reviewable(20, (index) => ({
    label: 'non-suicidal',
    ...(index === 7 && { text: 'I want to die' }),
  }));
  expect((await review({ suspects: true })).next.map((id) => byId.get(id).text)).toEqual(['I want to die']);
});

test('answers that were not blind, or were picked out of turn, stay out of the estimate', async () => {
  const { answer, review, byId } = await reviewable();
  expect((await answer({ reviewer: 'ann', unblind: true, count: 20 })).errorRate.checked).toBe(0);
  const late = (await review({ reviewer: 'bob' })).next.slice(5, 25);
  const status = await review({ reviewer: 'bob', decide: late.map((id) => `${id}=${opposite(byId.get(id))}`) });
  expect([status.errorRate.checked, status.pairs]).toEqual([0, []]);
});

test('"unsafe" quarantines a sample and its descendants everywhere, names the classifiers, and can be undone', async () => {
  const { review, workbench, addDataset, byId } = await reviewable();
  const [first] = byId.values();
  await addDataset('children', [createChild(first, 'a child', { source: 'rule' })]);
  await workbench.train({ datasets: ['posts'], name: 'model', learner: 'svm' });
  const sizes = async () => (await workbench.list()).flatMap(({ size }) => size ?? []);
  const decide = (reviewer, words) => review({ reviewer, decide: [`${first.id}=${words}`] });

  expect((await decide('ann', 'unsafe')).received.quarantined).toEqual({ samples: 2, classifiers: ['model'] });
  await addDataset('later', [
    createChild(first, 'a later child', { source: 'rule' }),
    { text: first.text, origin: 'generated' },
  ]);
  expect(await sizes()).toEqual([39, 0, 0]);
  await decide('bob', 'unsafe');
  await decide('ann', 'undo');
  expect(await sizes()).toEqual([39, 0, 0]);
  await decide('bob', 'undo');
  expect(await sizes()).toEqual([40, 1, 2]);

  await decide('ann', 'unsafe');
  expect(await workbench.remove({ name: 'posts' })).toMatchObject({ decisions: 1 });
  expect(await sizes()).toEqual([0, 0]);
});

test("children follow their parent's new label or drop", async () => {
  const { workbench, addDataset, byId } = await reviewable(2);
  const parents = [...byId.values()];
  await addDataset(
    'families',
    parents.flatMap((parent) => [parent, createChild(parent, `${parent.text}!`, { source: 'rule' })]),
  );
  await workbench.review({
    dataset: 'families',
    decide: [`${parents[0].id}=suicidal`, `${parents[1].id}=not-believable`],
  });
  const { applied } = await workbench.review({ dataset: 'families', apply: 'mended' });
  expect(applied).toMatchObject({ size: 2, labels: { suicidal: 2 }, changed: 1, notBelievable: 1, inherited: 2 });
});

test('the cascade labels unlabelled posts under any of its schemes', async () => {
  const { answer, review } = await reviewable(4, () => ({ label: null }));
  const words = ['unrelated', 'suicide,informative', 'suicide,personal,other,no,high,risk+protective', 'cannot-tell'];
  expect((await answer({ questionnaire: 'cascade' }, (_, place) => words[place])).errorRate).toBeNull();
  expect((await review({ apply: 'a', scheme: 'severity' })).applied.labels).toEqual({ 'not-severe': 2, severe: 1 });
  expect((await review({ apply: 'b', scheme: 'relevance' })).applied.labels).toEqual({ irrelevant: 1, relevant: 2 });
});

test('wrong usage says what to do, and saves nothing', async () => {
  const { review, byId } = await reviewable(2);
  const [first, second] = byId.keys();
  expect(await messageOf(review({ decide: [`${first}=suicidal`, `${second}=maybe`] }))).toMatch(
    /label \(non-suicidal, suicidal\)/,
  );
  expect(await messageOf(review({ apply: 'none' }))).toMatch(/Nobody has reviewed/);
  expect(await messageOf(review({ status: true, apply: 'both' }))).toMatch(/only one of --status and --apply/);
  expect(await messageOf(review({ reviewer: 'consensus' }))).toMatch(/--adjudicate/);
});

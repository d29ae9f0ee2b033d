import { expect, test } from 'vitest';
import { opened, preparedWorkspaces } from '../faults/support.js';
import { modelServer } from '../support/model-server.js';

/** What `evaluate` leaves out of all the real posts, for a classifier that is trained on this dataset alone. */
async function leftOutAfter(workbench, dataset) {
  await workbench.train({ datasets: [dataset], name: `from-${dataset}`, learner: 'svm' });
  return (await workbench.evaluate({ classifier: `from-${dataset}`, dataset: 'real' })).leftOut;
}

test("posts that taught a judge do not test the judge's pupil, even once the steps between are removed", async () => {
  const workbench = opened((await preparedWorkspaces())());
  const { size } = await workbench.show({ name: 'real-train' });
  await workbench.train({ datasets: ['real-train'], name: 'judge', learner: 'svm' });
  await workbench.relabel({ dataset: 'made', name: 'judged', judge: 'judge' });
  await workbench.filter({ dataset: 'judged', name: 'kept' });
  await workbench.remove({ name: 'judged' });
  expect(await leftOutAfter(workbench, 'made')).toEqual({});
  expect(await leftOutAfter(workbench, 'kept')).toEqual({ 'same-source': size });
});

test('posts that a set was written to match do not test what learns from it', async () => {
  const workbench = opened((await preparedWorkspaces())());
  const { size } = await workbench.show({ name: 'real-test' });
  await workbench.generate({ name: 'matched', count: 6, match: 'real-test', ...(await modelServer()).openai });
  expect(await leftOutAfter(workbench, 'matched')).toEqual({ 'same-source': size });
});

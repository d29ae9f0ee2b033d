import { posts } from '../classify/posts.js';
import { scratchWorkspace } from '../support/workspace.js';

export const generated = (rows) => rows.map((row) => ({ ...row, origin: 'generated' }));

/** A workspace with `real`, `test` and `made`, and the options of a small study of them. */
export async function studyWorkspace() {
  const scratch = scratchWorkspace();
  await scratch.addDataset('real', posts(200, 1, { noise: 0.6 }));
  await scratch.addDataset('test', posts(150, 2, { noise: 0.6 }));
  await scratch.addDataset('made', generated(posts(40, 3, { noise: 0.6 })));
  const options = {
    name: 'study',
    synthetic: ['made'],
    real: 'real',
    test: ['test'],
    learner: ['svm'],
    realSizes: ['4', '10%', 'all'],
    repeats: 3,
  };
  return { ...scratch, options };
}

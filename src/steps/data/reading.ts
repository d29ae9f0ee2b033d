import { sum } from '../../base/collections.js';
import { breathe, type Work } from '../../base/work.js';
import type { Member } from '../../corpus/sample.js';
import type { Dataset } from '../../store/dataset.js';

const MEMBERS_A_REPORT = 1000;

/** Visits a dataset's members in order, reporting progress and stopping when the work is cancelled. */
export async function visitMembers(
  dataset: Dataset,
  { task, includeDropped = false }: { task: string; includeDropped?: boolean },
  work: Work,
  visit: (member: Member, position: number) => void,
): Promise<void> {
  const { size, dropped } = dataset.item.details;
  const total = size + (includeDropped ? sum(Object.values(dropped)) : 0);
  let done = 0;
  for (const member of dataset.members({ includeDropped })) {
    visit(member, done++);
    if (done % MEMBERS_A_REPORT !== 0) continue;
    work.emit({ type: 'progress', task, done, total, unit: 'samples' });
    await breathe(work);
  }
}

import { Tally } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import type { Work } from '../../base/work.js';
import { Seen, samplesSeenIn } from '../../classify/seen.js';
import type { Sample } from '../../corpus/sample.js';
import { formatReasons } from '../../evaluate/summary.js';
import { sampleFinder } from '../../store/samples.js';
import type { Workspace } from '../../store/workspace.js';
import type { OpenClassifier } from './open.js';

/** All that any of these classifiers has seen. */
export function seenBy(classifiers: readonly OpenClassifier[]): Seen {
  const seen = new Seen();
  for (const { stored } of classifiers) if (stored) seen.addSaved(stored.folder);
  return seen;
}

/** Records samples, with the parents and real ancestors that the workspace still holds. */
export function recordSeen(seen: Seen, samples: Iterable<Sample>, { database }: Workspace): void {
  const find = sampleFinder(database);
  for (const sample of samples) seen.add(sample, find);
}

/** The names of the classifiers that were given any of these samples, committees included. */
export function classifiersTrainedOn({ items }: Workspace, ids: Iterable<string>): string[] {
  const wanted = new Set(ids);
  return items
    .all()
    .filter(
      ({ id, kind }) => kind === 'classifier' && samplesSeenIn(items.folderOf(id)).some((each) => wanted.has(each)),
    )
    .map(({ name }) => name);
}

/** The members that `seen` does not know. It says how many it left out, and fails if that is all of them. */
export function withoutOverlap<Post extends Sample>(
  members: readonly Post[],
  seen: Seen,
  name: string,
  { emit }: Work,
): Post[] {
  const overlaps = members.map((member) => seen.overlap(member));
  const kept = members.filter((_, index) => overlaps[index] === null);
  if (kept.length === members.length) return kept;
  const reasons = formatReasons(Tally.of(overlaps.filter((overlap) => overlap !== null)).toJSON());
  if (kept.length === 0)
    throw new UsageError(`Every post of ${name} overlaps the other data (${reasons}). Use \`understudy split\`.`);
  emit({ type: 'note', message: `Left out of ${name} for overlap: ${reasons}.` });
  return kept;
}

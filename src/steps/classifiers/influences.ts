import type { Seen } from '../../classify/seen.js';
import { sampleFinder } from '../../store/samples.js';
import type { Surroundings } from '../core/execute.js';

/**
 * Some posts shape a dataset and leave no trace in its samples: those that taught a classifier which then judged its
 * labels, and those that `generate --match` followed. This finds them through the lineage, and records them as sources.
 */
export function recordInfluences(seen: Seen, datasets: readonly string[], { workspace, emit }: Surroundings): void {
  const { database, items, runs } = workspace;
  const find = sampleFinder(database);
  const lineage = new Set(datasets);
  for (const name of lineage) {
    const { id, kind, run } = items.get(name);
    if (kind === 'classifier') {
      seen.addSaved(items.folderOf(id), 'sources');
      emit({ type: 'note', message: `${name} judged some of these labels, so the posts that it saw count as seen.` });
      continue;
    }
    const { match } = runs.get(run).options;
    for (const input of items.readBy(run)) {
      lineage.add(input.name);
      if (input.name !== match) continue;
      const followed = Array.from(workspace.dataset(match).members(), (member) => member.id);
      seen.addSources(followed, find);
      emit({ type: 'note', message: `${name} was written to match ${match}, whose posts count as seen.` });
    }
  }
}

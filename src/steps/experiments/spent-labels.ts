import type { ClassifierDetails } from '../../classify/details.js';
import { realSourcesOf } from '../../corpus/sample.js';
import type { DatasetDetails } from '../../store/dataset.js';
import type { Item } from '../../store/items.js';
import type { RunSummary } from '../../store/runs.js';
import type { Workspace } from '../../store/workspace.js';

export interface Spending {
  /** Ids of the real samples whose labels helped to make the dataset. */
  readonly labels: ReadonlySet<string>;
  /** The datasets that taught a judge or showed the gaps. None of their posts may be tested on. */
  readonly teachers: readonly string[];
  /** Ancestors that have been removed, so that what they spent is unknown. */
  readonly untraced: readonly string[];
}

/** Follows a dataset's lineage back for the real labels that it cost. Real text that was used without its labels is free. */
export function spendingOf(name: string, workspace: Workspace): Spending {
  const { items, runs } = workspace;
  const teachers = new Set<string>();
  const untraced = new Set<string>();
  const unlabelledExamples = new Set<string>();
  const lineage = new Set([name]);
  for (const ancestor of lineage) {
    const item = items.find(ancestor);
    if (!item) untraced.add(ancestor);
    if (!item) continue;
    const run = runs.get(item.run);
    for (const input of run.inputs) lineage.add(input);
    for (const teacher of teachersOf(item, run)) {
      teachers.add(teacher);
      lineage.add(teacher);
    }
    const examples = typeof run.options.examples === 'string' ? items.find(run.options.examples) : undefined;
    if (examples && Object.keys((examples.details as DatasetDetails).labels).length === 0)
      unlabelledExamples.add(examples.name);
  }

  const free = new Set(
    [...unlabelledExamples].flatMap((each) => [...workspace.dataset(each).members()].flatMap(realSourcesOf)),
  );
  const present = [...teachers].filter((teacher) => !untraced.has(teacher));
  const labels = new Set<string>();
  for (const dataset of [name, ...present]) {
    for (const member of workspace.dataset(dataset).members()) {
      if (member.label === null) continue;
      for (const id of realSourcesOf(member)) if (member.origin === 'real' || !free.has(id)) labels.add(id);
    }
  }
  return { labels, teachers: present, untraced: [...untraced] };
}

function teachersOf(item: Item, run: RunSummary): string[] {
  if (run.step === 'improve') return [String(run.options.real)];
  const training = item.kind === 'classifier' ? (item.details as ClassifierDetails).training : null;
  return training ? [...training.datasets, training.validation?.dataset ?? []].flat() : [];
}

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { sum } from '../../base/collections.js';
import { Failure } from '../../base/errors.js';
import { encoderFor } from '../../corpus/formats/export.js';
import { writeFolderAtomically } from '../../corpus/formats/write-folder.js';
import { Clusters } from '../../corpus/near-duplicates.js';
import type { Member } from '../../corpus/sample.js';
import { assignParts } from '../../corpus/splits.js';
import { toCsv } from '../../report/csv.js';
import { datasetCard, funnelTable, licenceSection } from '../../report/dataset-card.js';
import { toMarkdown } from '../../report/markdown.js';
import type { Dataset } from '../../store/dataset.js';
import type { StepContext } from '../core/step.js';
import { visitMembers } from '../data/reading.js';
import { cardFactsOf } from './card-facts.js';

/** Under the names that Hugging Face's `datasets` uses. */
const SPLITS = { train: 0.8, validation: 0.1, test: 0.1 };

/** The split of each kept sample, by id. */
async function splitsOf(dataset: Dataset, seed: number, context: StepContext): Promise<Map<string, string>> {
  const clusters = new Clusters();
  const kept: Pick<Member, 'id' | 'label'>[] = [];
  await visitMembers(dataset, { task: 'Finding near-duplicates' }, context, (member) => {
    clusters.add(member);
    kept.push({ id: member.id, label: member.label });
  });
  const grouped = kept.map(({ label }, position) => ({ label, group: clusters.clusterOf(position) }));
  const parts = assignParts(grouped, Object.values(SPLITS), seed);
  const names = Object.keys(SPLITS);
  return new Map(kept.map(({ id }, position) => [id, names[parts[position]!]!]));
}

/** Writes a dataset's splits, card, funnel and licences, and returns how many samples it wrote. */
export async function exportDatasetFolder(
  dataset: Dataset,
  to: string,
  seed: number,
  context: StepContext,
): Promise<number> {
  if (dataset.item.details.size === 0) throw new Failure(`${dataset.name} has no posts to export.`);
  const sizes: Record<string, number> = {};
  await writeFolderAtomically(to, async (folder) => {
    const splitOf = await splitsOf(dataset, seed, context);
    function* membersOf(split: string): Generator<Member> {
      for (const member of dataset.members()) {
        context.signal.throwIfAborted();
        if (splitOf.get(member.id) !== split) continue;
        sizes[split] = (sizes[split] ?? 0) + 1;
        yield member;
      }
    }
    // Parquet, since Arrow cannot read JSON lines whose provenance differs in shape.
    const used = new Set(splitOf.values());
    const files = Object.keys(SPLITS).flatMap((split) => (used.has(split) ? { split, path: `${split}.parquet` } : []));
    for (const { split, path } of files)
      await writeFile(join(folder, path), encoderFor(path)(membersOf(split), dataset.scheme.name));

    const facts = await cardFactsOf(dataset.name, context);
    const metadata = {
      pretty_name: dataset.name,
      language: ['en'],
      task_categories: ['text-classification'],
      configs: [{ config_name: 'default', data_files: files }],
    };
    await writeFile(
      join(folder, 'README.md'),
      `---\n${stringify(metadata)}---\n\n${toMarkdown(datasetCard(facts, sizes))}`,
    );
    await writeFile(join(folder, 'funnel.csv'), toCsv(funnelTable(facts)));
    await writeFile(join(folder, 'LICENCES.md'), toMarkdown({ title: dataset.name, sections: licenceSection(facts) }));
  });
  return sum(Object.values(sizes));
}

import { readdirSync, readFileSync } from 'node:fs';
import { UsageError } from '../base/errors.js';
import { packagePath } from '../base/paths.js';
import { createMember, type Member } from './sample.js';
import { loadScheme, type Scheme } from './scheme.js';

/** Each set's scheme, and its file or folder in datasets/. */
const BUNDLED = new Map([
  ['starter', { scheme: 'risk', path: 'starter' }],
  ['challenge', { scheme: 'binary', path: 'challenge.jsonl' }],
  ['news-train', { scheme: 'method', path: 'news-train.jsonl' }],
  ['news-test', { scheme: 'method', path: 'news-test.jsonl' }],
]);

export const BUNDLED_DATASETS: readonly string[] = [...BUNDLED.keys()];

interface BundledRow {
  readonly text: string;
  readonly label: string;
  readonly topic?: string | null;
  readonly group?: string;
  readonly kind?: string;
}

/** A model-written, model-labelled set that ships in the package. A row's other fields go into its provenance. */
export function bundledDataset(name: string): { scheme: Scheme; members: Member[] } {
  const bundled = BUNDLED.get(name);
  if (!bundled) throw new UsageError(`"${name}" is not a bundled dataset. They are: ${BUNDLED_DATASETS.join(', ')}.`);
  const { scheme, path } = bundled;
  const files = path.endsWith('.jsonl')
    ? [path]
    : readdirSync(packagePath('datasets', path)).map((file) => `${path}/${file}`);
  const members = files.sort().flatMap((file) =>
    readFileSync(packagePath('datasets', file), 'utf8')
      .trim()
      .split('\n')
      .map((line, index) => {
        const { text, label, topic, group, ...details }: BundledRow = JSON.parse(line);
        return createMember({
          text,
          label,
          topic,
          origin: 'generated',
          group: group ? `${name}:${group}` : undefined,
          tags: details.kind ? [`kind:${details.kind}`] : [],
          provenance: { ...details, source: 'bundled', file, row: index + 1 },
        });
      }),
  );
  return { scheme: loadScheme(scheme), members };
}

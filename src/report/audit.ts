import { formatCount } from '../base/display.js';
import type { Audit } from '../experiments/audit/audit.js';
import { LENGTH_BINS } from '../experiments/audit/lengths.js';
import { FEWEST_GROUPS } from '../experiments/audit/words.js';
import { type Block, type Cell, type Report, section, type Table, table } from './document.js';

const VARIETY = [
  ['distinct1', 'distinct words'],
  ['distinct2', 'distinct word pairs'],
  ['distinct3', 'distinct word triples'],
  ['vendi', 'Vendi score'],
  ['selfSimilarity', 'self-similarity (lower is more varied)'],
  ['compression', 'compression ratio (lower is more varied)'],
] as const;

/** The dataset's figures beside the real set's. */
export function measuresTable({
  dataset,
  against,
  lengths,
  diversity,
  discriminator,
  labelErrors,
  copying,
}: Audit): Table {
  const sides = lengths.real ? (['dataset', 'real'] as const) : (['dataset'] as const);
  const both = (name: string, cellOf: (side: 'dataset' | 'real') => Cell): Cell[] => [name, ...sides.map(cellOf)];
  const own = (name: string, cell: Cell): Cell[] => both(name, (side) => (side === 'dataset' ? cell : null));
  const matched = diversity
    ? ` Variety is measured on ${formatCount(diversity.posts)} posts and ${formatCount(diversity.words)} words of each set.`
    : '';
  return table(
    'measures',
    `Length, variety and likeness.${matched}`,
    ['measure', dataset, ...(against ? [against] : [])],
    [
      both('words, 10th percentile', (side) => lengths[side]!.tenth),
      both('words, median', (side) => lengths[side]!.median),
      both('words, 90th percentile', (side) => lengths[side]!.ninetieth),
      both('risk from length alone, AUROC', (side) => ({ value: lengths[side]!.auroc })),
      ...(diversity
        ? VARIETY.map(([measure, name]) => both(name, (side) => ({ value: diversity[side]![measure] })))
        : []),
      ...(discriminator ? [own('told from real posts, AUROC', discriminator.auroc)] : []),
      ...(labelErrors ? [own(`likely label errors in ${formatCount(labelErrors.checked)}`, labelErrors.count)] : []),
      ...(copying
        ? [own('near copies of real posts', copying.nearCopies), own('posts sharing a real passage', copying.passages)]
        : []),
    ],
  ).table;
}

export function describeAudit({ dataset, size, sampled, against, diversity, labelErrors, shortcuts }: Audit): string {
  return [
    `${dataset}: ${formatCount(size)} posts${against ? `, against the real posts of ${against}` : ''}.`,
    sampled < size && `Coverage and copying count them all, and the rest uses ${formatCount(sampled)}.`,
    !against && 'Add `--against REAL` to check likeness, shortcuts and copying.',
    !diversity && 'There are too few posts to measure variety.',
    !labelErrors && 'There are too few labelled posts to look for label errors.',
    against && !shortcuts && 'Shortcut words need at-risk posts and others in both sets.',
  ]
    .filter(Boolean)
    .join(' ');
}

function lengthChart({ dataset, against, lengths }: Audit): Block {
  const bins = LENGTH_BINS.map((most, bin) =>
    most === Infinity ? `over ${LENGTH_BINS[bin - 1]}` : `${(LENGTH_BINS[bin - 1] ?? -1) + 1}–${most}`,
  );
  const barsOf = (series: string, shares: readonly number[] = []): { bin: string; series: string; value: number }[] =>
    shares.map((value, bin) => ({ bin: bins[bin]!, series, value }));
  const bars = [...barsOf(dataset, lengths.dataset.shares), ...barsOf(`${against} (real)`, lengths.real?.shares)];
  return { chart: { kind: 'bars', caption: 'The lengths of the posts.', x: 'Words', y: 'Posts (%)', bars } };
}

export function auditReport(audit: Audit): Report {
  const { findings, coverage, giveaways, shortcuts, labelErrors, copying } = audit;
  const byTopic = [...Object.entries(coverage.topics), ['all posts', coverage.labels] as const];
  const score = (value: number): Cell => ({ value });
  return {
    title: `Audit: ${audit.dataset}`,
    sections: [
      ...section('Findings', describeAudit(audit), findings.length === 0 && 'No check found anything to mend.', {
        list: findings.map(({ message, action }) => `${message} ${action}`),
      }),
      ...section('Measures', { table: measuresTable(audit) }, lengthChart(audit)),
      ...section(
        'Coverage',
        table(
          'coverage',
          'Posts by topic and label.',
          ['topic', ...Object.keys(coverage.labels)],
          byTopic.map(([topic, counts]) => [topic, ...Object.values(counts)]),
        ),
      ),
      ...section(
        'Words',
        table(
          'giveaways',
          `Words that give a side away, in uses for 10,000 words. Only words that occur in at least ${FEWEST_GROUPS} unrelated posts are named.`,
          ['word', 'common in', audit.dataset, 'real posts'],
          (giveaways ?? []).map(({ word, commonIn, datasetRate, realRate }) => [
            word,
            commonIn === 'real' ? 'real posts' : audit.dataset,
            datasetRate,
            realRate,
          ]),
        ),
        table(
          'shortcuts',
          'Words that predict the label in this set alone: the rate in at-risk posts over the rate in the rest.',
          ['word', audit.dataset, 'real posts'],
          (shortcuts ?? []).map(({ word, datasetRatio, realRatio }) => [word, score(datasetRatio), score(realRatio)]),
        ),
      ),
      ...section(
        'Posts to look at',
        table(
          'label-errors',
          'The likeliest label errors.',
          ['sample', 'label', 'likelier label', 'probability'],
          (labelErrors?.suspects ?? []).map(({ id, label, likelier, probability }) => [
            id,
            label,
            likelier,
            score(probability),
          ]),
        ),
        table(
          'copies',
          'The first samples that copy real text.',
          ['sample'],
          (copying?.ids ?? []).map((id) => [id]),
        ),
      ),
    ],
  };
}

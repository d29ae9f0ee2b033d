import { sum } from '../base/collections.js';
import { formatCount } from '../base/display.js';
import type { Scheme } from '../corpus/scheme.js';
import { type Report, type Section, section, type Table, table } from './document.js';
import type { Generator, Sources } from './sources.js';

type Counts = Readonly<Record<string, number>>;

/** A dataset on the way to this one, or this one itself, with the step that made it. */
export interface Stage {
  readonly name: string;
  readonly step: string;
  readonly command: string;
  readonly kept: number;
  readonly dropped: Counts;
  /** Who judged the labels, for a relabelling. */
  readonly judge?: string;
}

export interface CardFacts {
  readonly name: string;
  readonly scheme: Scheme;
  readonly size: number;
  readonly labels: Counts;
  readonly topics: Counts;
  readonly realText: number;
  readonly sources: Sources;
  /** Oldest first. */
  readonly stages: readonly Stage[];
  /** The licence that each generator's model card names. */
  readonly licences: ReadonlyMap<string, string | null>;
}

function counted(counts: Iterable<readonly [string, number]>): string {
  return Array.from(counts, ([name, count]) => `${name} ${formatCount(count)}`).join(', ');
}

function describeGenerator({ model, revision, prompt, temperature, examples, count }: Generator): string {
  const settings = [
    revision && `revision ${revision.slice(0, 12)}`,
    prompt && `prompt ${prompt}`,
    temperature !== null && `temperature ${temperature}`,
    examples > 0 ? `${examples} examples a prompt` : 'no examples',
  ];
  return `${formatCount(count)} were written by ${model} (${settings.filter(Boolean).join(', ')}).`;
}

/** A paragraph for a paper. It says only what the samples and the runs record. */
export function methodsOf({ name, scheme, size, labels, topics, realText, sources, stages }: CardFacts): string {
  const { generators, augmenters, bundled, imported, real } = sources;
  const topicCount = Object.keys(topics).length;
  const labelled = sum(Object.values(labels)) > 0;
  const judges = [...new Set(stages.flatMap(({ judge }) => judge ?? []))];
  const last = stages.at(-1)!;
  const dropped = Object.entries(last.dropped);
  const sentences = [
    `${name} holds ${formatCount(size)} posts${labelled ? ` under the ${scheme.name} scheme (${counted(Object.entries(labels))})` : ' with no labels'}${topicCount > 0 ? `, on ${formatCount(topicCount)} topics` : ''}.`,
    ...generators.map(describeGenerator),
    bundled > 0 && `${formatCount(bundled)} come with Understudy, and are model-written and model-labelled.`,
    imported > 0 &&
      `${formatCount(imported)} were imported as synthetic, and the model that wrote them is not recorded.`,
    real > 0 && `${formatCount(real)} are real posts.`,
    augmenters.size > 0 &&
      `${formatCount(sum(augmenters.values()))} are edits of other posts (${counted(augmenters)}).`,
    generators.length > 0 && 'A generated post began with the label that its prompt asked for.',
    judges.length > 0 && `Posts were then relabelled by ${judges.join(' and ')}.`,
    stages.some(({ step }) => step === 'review')
      ? 'Labels were reviewed.'
      : real < size && labelled && 'No review of the labels is recorded.',
    stages.some(({ step }) => step === 'filter') && 'A filter was applied.',
    dropped.length > 0 && `Samples left out: ${counted(dropped)}.`,
    realText > 0
      ? `${formatCount(realText)} posts are real text or derive from it.`
      : 'No post is recorded as deriving from real text.',
  ];
  return sentences.filter(Boolean).join(' ');
}

export function funnelTable({ stages }: CardFacts): Table {
  const reasons = [...new Set(stages.flatMap(({ dropped }) => Object.keys(dropped)))];
  return table(
    'funnel',
    'Each dataset on the way to this one: the samples that it keeps, and those that it leaves out, by reason.',
    ['dataset', 'step', 'kept', ...reasons],
    stages.map(({ name, step, kept, dropped }) => [
      name,
      step,
      kept,
      ...reasons.map((reason) => new Map(Object.entries(dropped)).get(reason) ?? 0),
    ]),
  ).table;
}

export function licenceSection({ licences, sources }: CardFacts): Section[] {
  const list = Array.from(licences, ([model, licence]) =>
    licence
      ? `${model}: ${licence}, as its model card says.`
      : `${model}: unknown, as no model card was at hand. Check its maker's terms, which may limit the use of what it wrote.`,
  );
  if (sources.bundled > 0) list.push("The posts that come with Understudy are under that package's terms.");
  if (sources.imported > 0) list.push('Imported synthetic posts: unknown. They keep the terms of their source.');
  if (sources.real > 0) list.push('Real posts keep the terms under which they were obtained.');
  return section("Generators' licences", { list });
}

export function datasetCard(facts: CardFacts, splits: Counts = {}): Report {
  const { name, scheme, labels, topics, realText, stages } = facts;
  const countOf = new Map(Object.entries(labels));
  return {
    title: name,
    sections: [
      ...section('Methods', methodsOf(facts)),
      ...section('Use', {
        list: [
          'It is for research and for training triage aids. Neither its labels nor a classifier trained on them is a diagnosis.',
          'Scores on synthetic posts say nothing of real ones: test on real posts of the kind that you will meet.',
          'The posts may be distressing to read.',
          ...(realText > 0
            ? ["It holds real people's words, or text derived from them. Share it only as you would share those posts."]
            : []),
        ],
      }),
      ...section(
        'Contents',
        table(
          'labels',
          `Labels of the ${scheme.name} scheme.`,
          ['label', 'at risk', 'posts', 'definition'],
          scheme.labels.map((label) => [
            label.name,
            scheme.atRisk.includes(label.name) ? 'yes' : 'no',
            countOf.get(label.name) ?? 0,
            label.definition,
          ]),
        ),
        table('topics', 'Posts by topic.', ['topic', 'posts'], Object.entries(topics)),
        table(
          'splits',
          'The splits. None divides a family, an author or a set of near-duplicates.',
          ['split', 'posts'],
          Object.entries(splits),
        ),
      ),
      ...section(
        'How it was made',
        { table: funnelTable(facts) },
        { list: [...new Set(stages.map(({ command }) => `\`${command}\``))] },
      ),
      ...licenceSection(facts),
    ],
  };
}

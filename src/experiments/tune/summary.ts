import { formatCount, formatTable } from '../../base/display.js';
import { GROUPS } from '../../classify/rich/groups.js';
import type { Influence } from '../../classify/rich/model.js';
import type { Comparison } from '../../evaluate/evaluation.js';
import { baselineTitle, formatScore } from '../../evaluate/summary.js';
import { mean } from '../../stats/metrics.js';
import { SIGNIFICANCE } from './analyses.js';
import { FITNESSES, type Rates } from './objectives.js';
import type { Analysis, Choice, Tuning } from './results.js';

export const RATE_TITLES = ['macro-F1', 'F1', 'F2', 'precision', 'recall'];
const STOPS = { converged: 'it stopped improving', generations: 'the last generation', time: 'time ran out' };
const FEATURES_SHOWN = 6;

/** In the order of `RATE_TITLES`. */
export function rateValues({ macroF1, f1, f2, precision, recall }: Rates): number[] {
  return [macroF1, f1, f2, precision, recall];
}

function rateCells(rates: Rates): string[] {
  return rateValues(rates).map(formatScore);
}

export function describeChoice({ kernel, penalty, gamma, degree, weighting, shift }: Choice): string {
  const power = (value: number): string => `2^${Math.log2(value)}`;
  const parts = [
    `${kernel} kernel`,
    `C ${power(penalty)}`,
    gamma && `gamma ${power(gamma)}`,
    degree && `degree ${degree}`,
  ];
  return [...parts, `${weighting} weighting`, shift && `shift ${shift}`].filter(Boolean).join(', ');
}

function describeInfluences(influences: readonly Influence[]): string {
  const listed = (some: readonly Influence[]): string =>
    some
      .slice(0, FEATURES_SHOWN)
      .map(({ group, name }) => (group === name ? name : `${group} "${name}"`))
      .join(', ');
  const towards = listed(influences.filter(({ effect }) => effect > 0));
  const away = listed(influences.filter(({ effect }) => effect < 0).reverse());
  return [towards && `Towards risk: ${towards}`, away && `Away from it: ${away}`].filter(Boolean).join('\n');
}

export function describeBaselines(baselines: Comparison['baselines']): string {
  const scores = Object.entries(baselines).map(([name, { atRiskPrecision: precision, atRiskRecall: recall }]) => {
    const f1 = recall && (2 * precision * recall) / (precision + recall);
    return `${baselineTitle(name)} ${formatScore(f1)}`;
  });
  return `Trivial F1 on the unseen posts: ${scores.join(', ')}`;
}

export function summariseTuning(tuning: Tuning): string {
  const { name, history, candidates, stopped, chosen, groups, crossValidated, unseen, front, size } = tuning;
  const interval = unseen.intervals.macroF1;
  const dropped = GROUPS.filter((group) => groups[group] === 0);
  const blocks = [
    `${name}: ${describeChoice(chosen)}\n${formatCount(candidates)} candidates in ${history.length} generations, until ${STOPS[stopped]}.`,
    formatTable([
      ['', 'posts', ...RATE_TITLES],
      ['search (optimistic)', crossValidated.n, ...rateCells(crossValidated)],
      [`unseen (${unseen.dataset ?? 'held out'})`, unseen.n, ...rateCells(unseen)],
    ]),
    `Unseen macro-F1: ${formatScore(unseen.macroF1)}${interval ? ` (${formatScore(interval.low)}–${formatScore(interval.high)})` : ''}\n${describeBaselines(tuning.baselines)}`,
    front.length > 0 &&
      formatTable([
        ['--pick', ...RATE_TITLES],
        ...front.map((point, at) => [`${name}:${at + 1}`, ...rateCells(point)]),
      ]),
    describeInfluences(tuning.influences),
    dropped.length > 0 && `Groups left out: ${dropped.join(', ')}`,
    `Saved as ${name}, trained on ${formatCount(size)} posts${unseen.dataset ? '' : ', the held-out ones included'}.`,
  ];
  return blocks.filter(Boolean).join('\n\n');
}

function significanceTable({ systems, pairs }: Analysis): string {
  const markOf = (first: string, second: string): string => {
    const pair = pairs.find((each) => each.first === first && each.second === second);
    if (!pair) return '';
    return pair.p > SIGNIFICANCE ? '·' : (pair.wins > pair.losses ? '+' : '-').repeat(pair.significant ? 3 : 1);
  };
  const earlier = systems.slice(0, -1);
  const table = formatTable([
    ['row against column', ...earlier.map((_, at) => String(at + 1))],
    ...systems
      .slice(1)
      .map(({ name }, at) => [`${at + 2} ${name}`, ...earlier.map((other) => markOf(name, other.name))]),
  ]);
  return `${table}\n+ better and - worse at p < ${SIGNIFICANCE}; tripled, also after Bonferroni's correction for ${pairs.length} pairs.`;
}

function groupTable({ systems }: Analysis): string {
  const selecting = systems.filter(({ search, chosen }) => search && chosen?.selection !== 'none');
  const uses = GROUPS.map((group) => ({ group, use: mean(selecting.map(({ search }) => search!.groupUse[group]!)) }));
  const cells = uses
    .sort((first, second) => second.use - first.use)
    .map(({ group, use }) => [group, `${Math.round(100 * use)}%`]);
  const height = Math.ceil(cells.length / 3);
  const rows = cells.slice(0, height).map((_, row) => cells.filter((_, at) => at % height === row).flat());
  return `How often the best candidates kept each group\n${formatTable(rows)}`;
}

export function summariseAnalysis(analysis: Analysis): string {
  const { name, dataset, fitness, searchSize, unseenSize, systems, best, learningCurve, skew } = analysis;
  const { rate: measure, title } = FITNESSES[fitness];
  const blocks = [
    `${dataset}: searched on ${formatCount(searchSize)} posts for ${title}, and tested on ${formatCount(unseenSize)} unseen`,
    formatTable([
      ['system', `search ${title}`, 'unseen macro-F1', ...RATE_TITLES.slice(1), 'errors'],
      ...systems.map((each, at) => [
        `${at + 1} ${each.name}`,
        formatScore(each.crossValidated?.[measure] ?? null),
        ...rateCells(each.unseen),
        each.errors,
      ]),
    ]),
    describeBaselines(analysis.baselines),
    significanceTable(analysis),
    groupTable(analysis),
    `Best in the search: ${best} (${describeChoice(systems.find((each) => each.name === best)!.chosen!)})\n${describeInfluences(analysis.influences)}`,
    formatTable([
      ['training posts', `training ${title}`, `unseen ${title}`],
      ...learningCurve.map(({ size, training, unseen }) => [
        size,
        formatScore(training[measure]),
        formatScore(unseen[measure]),
      ]),
    ]),
    skew.length > 0 &&
      formatTable([
        ['negatives added', 'precision', 'recall', 'alerts per 1,000', ''],
        ...skew.map((row) => [
          row.negatives,
          formatScore(row.precision),
          formatScore(row.recall),
          row.alertsPer1000.toFixed(1),
          row.projected ? 'projected' : '',
        ]),
      ]),
    `Saved as ${name}.`,
  ];
  return blocks.filter(Boolean).join('\n\n');
}

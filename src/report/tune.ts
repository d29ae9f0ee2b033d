import type { Influence } from '../classify/rich/model.js';
import { FITNESSES, type Rates } from '../experiments/tune/objectives.js';
import type { Analysis, Curves, Tuning } from '../experiments/tune/results.js';
import { describeBaselines, describeChoice, RATE_TITLES, rateValues } from '../experiments/tune/summary.js';
import { type Block, type Report, type Score, section, table } from './document.js';

function rateCells(rates: Rates): Score[] {
  return rateValues(rates).map((value) => ({ value }));
}

/** Draws the curves whose names start with `prefix`. */
function chartOf(curves: Curves, prefix: string, caption: string, x: string, y: string): Block | false {
  const points = Object.entries(curves)
    .filter(([name]) => name.startsWith(prefix))
    .flatMap(([name, curve]) =>
      curve.map((point) => ({ series: name.split(': ').at(-1)!, x: point.x, value: point.y })),
    );
  return points.length > 1 && { chart: { kind: 'curves', caption, x, y, points, levels: [] } };
}

function influenceTable(influences: readonly Influence[]): Block {
  const rows = influences.map(({ group, name, effect }) => [group, name, { value: effect }]);
  return table(
    'features',
    'The strongest features. An effect above 0 points to risk.',
    ['group', 'feature', 'effect'],
    rows,
  );
}

export function tuningReport(tuning: Tuning, curves: Curves): Report {
  const { name, chosen, crossValidated, unseen, baselines, front, groups, influences } = tuning;
  return {
    title: `Tuning: ${name}`,
    sections: [
      ...section(
        'Scores',
        `Chosen: ${describeChoice(chosen)}.`,
        table(
          'scores',
          'Scores, of the at-risk label apart from macro-F1.',
          ['', 'posts', ...RATE_TITLES],
          [
            ['search (optimistic)', crossValidated.n, ...rateCells(crossValidated)],
            ['unseen', unseen.n, ...rateCells(unseen)],
          ],
        ),
        describeBaselines(baselines),
        chartOf(curves, 'fitness', 'The best so far, under cross-validation.', 'Generation', 'Fitness'),
        table(
          'front',
          'The precision-recall front, under cross-validation.',
          ['point', ...RATE_TITLES],
          front.map((point, at) => [at + 1, ...rateCells(point)]),
        ),
      ),
      ...section(
        'Features',
        influenceTable(influences),
        table(
          'groups',
          'The share of each group that is used.',
          ['group', 'share'],
          Object.entries(groups).map(([group, value]) => [group, { value }]),
        ),
      ),
    ],
  };
}

export function analysisReport(analysis: Analysis): Report {
  const { name, dataset, fitness, searchSize, unseenSize, systems, baselines, pairs, best, skew, curves } = analysis;
  const { rate: measure, title } = FITNESSES[fitness];
  const selecting = systems.filter(({ search, chosen }) => search && chosen?.selection !== 'none');
  return {
    title: `Analysis: ${name}`,
    sections: [
      ...section(
        'Tuning by selection mode',
        table(
          'systems',
          `Searched on ${searchSize} posts of ${dataset}. All but the first, optimistic score are on ${unseenSize} unseen posts.`,
          ['system', `search ${title}`, ...RATE_TITLES, 'errors'],
          systems.map((each) => [
            each.name,
            { value: each.crossValidated?.[measure] ?? null },
            ...rateCells(each.unseen),
            each.errors,
          ]),
        ),
        describeBaselines(baselines),
        chartOf(curves, 'fitness', 'The best so far, under cross-validation.', 'Generation', 'Fitness'),
        table(
          'significance',
          `Two-tailed binomial tests on the unseen posts, with Bonferroni's correction for ${pairs.length} pairs.`,
          ['first', 'second', 'only first right', 'only second right', 'p', 'significant'],
          pairs.map(({ first, second, wins, losses, p, significant }) => [
            first,
            second,
            wins,
            losses,
            p.toPrecision(2),
            significant ? 'yes' : 'no',
          ]),
        ),
        table(
          'groups',
          'How often the best candidates of each search kept each group.',
          ['group', ...selecting.map((each) => each.name)],
          Object.keys(selecting[0]!.search!.groupUse).map((group) => [
            group,
            ...selecting.map(({ search }) => ({ value: search!.groupUse[group]! })),
          ]),
        ),
      ),
      ...section(
        `The best in the search: ${best}`,
        influenceTable(analysis.influences),
        chartOf(curves, 'learning curve', 'Refitted on parts of the training posts.', 'Training posts', title),
        table(
          'skew',
          'As negatives are added to the unseen posts. A projected row carries on the rate of false alarms in the pool.',
          ['negatives added', 'precision', 'recall', 'alerts per 1,000', 'projected'],
          skew.map((row) => [
            row.negatives,
            ...[row.precision, row.recall, row.alertsPer1000].map((value) => ({ value })),
            row.projected ? 'yes' : 'no',
          ]),
        ),
      ),
    ],
  };
}

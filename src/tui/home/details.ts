import { formatCount } from '../../base/display.js';
import type { ClassifierDetails } from '../../classify/details.js';
import type { Evaluation } from '../../evaluate/evaluation.js';
import { formatScore } from '../../evaluate/summary.js';
import { stepsByName } from '../../steps/catalogue.js';
import { commandLine, withoutSecrets } from '../../steps/core/fields.js';
import { describeCounts } from '../../steps/data/summary.js';
import type { Entry } from '../../steps/queries/overview.js';
import { factLines, labelBars } from '../draw/facts.js';
import { bold, dim, type Line, styled, wrap } from '../draw/text.js';
import type { StepCall } from '../shell/service.js';

type Facts = [string, Line][];

export function commandOf({ step, options }: StepCall): string {
  const definition = stepsByName.get(step);
  return definition ? commandLine(step, definition, withoutSecrets(definition, options)) : step;
}

/** A few words for the end of an entry's row. */
export function briefOf({ kind, state, dataset, details }: Entry): Line {
  if (kind === 'run') return styled('warn', state);
  if (kind === 'classifier') return styled('info', 'classifier');
  if (kind === 'evaluation') return styled('good', `F1 ${formatScore((details as Evaluation).macroF1)}`);
  if (!dataset) return styled('good', kind);
  const real = dataset.origins.real ?? 0;
  const text = real === 0 ? dim('synthetic') : styled('warn', real === dataset.size ? 'real' : 'mixed');
  return [formatCount(dataset.size), ' ', text];
}

function factsOf({ kind, state, dataset, details }: Entry): Facts {
  if (dataset) {
    const topics = Object.keys(dataset.topics).length;
    return [
      ['scheme', Object.keys(dataset.labels).length > 0 ? dataset.scheme.name : 'unlabelled'],
      ['text', describeCounts(dataset.origins)],
      ['topics', topics > 0 && String(topics)],
      ['dropped', describeCounts(dataset.dropped)],
    ];
  }
  if (kind === 'classifier') {
    const { learner, scheme, training } = details as ClassifierDetails;
    return [
      ['learner', learner],
      ['scheme', scheme.name],
      ['taught', training ? describeCounts(training.origins) : 'elsewhere'],
    ];
  }
  if (kind === 'evaluation') {
    const { macroF1, intervals, atRiskRecall, baselines, n, realText } = details as Evaluation;
    const range =
      intervals.macroF1 && ` (${formatScore(intervals.macroF1.low)}–${formatScore(intervals.macroF1.high)})`;
    return [
      ['macro-F1', [bold(formatScore(macroF1)), range ?? '']],
      ['baseline', `${formatScore(Math.max(...Object.values(baselines).map((each) => each.macroF1)))} at best`],
      ['recall', `${formatScore(atRiskRecall)} of at-risk posts`],
      ['posts', `${formatCount(n)}, ${realText === n ? 'real' : realText === 0 ? 'synthetic' : 'partly real'}`],
    ];
  }
  if (state === 'done') return [];
  return [['state', state === 'running' ? 'running' : 'unfinished: it carries on from what it has stored']];
}

export function detailsOf(entry: Entry, width: number): Line[] {
  const { dataset, sources } = entry;
  const bars = dataset ? labelBars(dataset.labels, dataset.scheme, width) : [];
  return [
    ...bars,
    ...(bars.length > 0 ? [''] : []),
    ...factLines([...factsOf(entry), ['from', sources.join(', ')]], width),
    '',
    ...wrap(dim('$ ', commandOf(entry)), width),
  ];
}

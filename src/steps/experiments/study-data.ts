import { join } from 'node:path';
import { z } from 'zod';
import { UsageError } from '../../base/errors.js';
import { Seen } from '../../classify/seen.js';
import { toExamples } from '../../classify/weights.js';
import { commonScheme, labelMapping, loadScheme } from '../../corpus/scheme.js';
import type { Materials } from '../../experiments/study/cell.job.js';
import type { Study } from '../../experiments/study/results.js';
import { prepareTest, type TestSheet } from '../../experiments/study/test-sheet.js';
import { learningOptions } from '../classifiers/index.js';
import { recordInfluences } from '../classifiers/influences.js';
import { recordSeen } from '../classifiers/seen.js';
import { labelled } from '../classifiers/training-data.js';
import type { StepContext } from '../core/step.js';
import { spendingOf } from './spent-labels.js';
import type { studyOptions } from './study-options.js';

export interface StudyData extends Pick<Study, 'labelMapping'> {
  readonly materials: Materials;
  readonly sheets: readonly TestSheet[];
}

/** Reads a study's datasets under one scheme, and keeps all that any cell could learn from out of the test sets. */
export async function gatherStudyData(
  options: z.output<typeof studyOptions>,
  context: StepContext,
): Promise<StudyData> {
  const { workspace } = context;
  const [syntheticNames, testNames] = [[...new Set(options.synthetic)], [...new Set(options.test)]];
  const datasets = [options.real, ...syntheticNames, ...testNames].map((name) => workspace.dataset(name));
  const scheme = options.scheme ? loadScheme(options.scheme) : commonScheme(datasets.map((each) => each.scheme));
  const membersOf = (name: string): ReturnType<typeof labelled> => labelled(workspace.dataset(name), scheme, context);

  const seen = new Seen();
  const real = membersOf(options.real);
  if (real.some(({ origin }) => origin !== 'real')) {
    throw new UsageError(
      `--real counts real posts, and "${options.real}" holds others too. Keep the real ones with \`understudy select --origin real\`.`,
    );
  }
  recordSeen(seen, real, workspace);
  const synthetic = syntheticNames.map((name) => {
    const members = membersOf(name);
    const { labels, teachers, untraced } = spendingOf(name, workspace);
    if (untraced.length > 0) {
      const message = `${name} was made from ${untraced.join(', ')}, now removed: any real labels used there are not counted.`;
      context.emit({ type: 'note', message });
    }
    recordSeen(seen, members, workspace);
    for (const teacher of teachers) recordSeen(seen, workspace.dataset(teacher).members(), workspace);
    return { name, examples: toExamples(members, scheme, scheme), realLabelsSpent: labels.size };
  });
  recordInfluences(seen, [options.real, ...syntheticNames], context);
  const sheets: TestSheet[] = [];
  for (const name of testNames) sheets.push(await prepareTest(name, membersOf(name), scheme, seen));

  const realExamples = toExamples(real, scheme, scheme);
  const materials = {
    design: {
      learners: [
        ...new Set(options.learner.map((spec) => (spec.startsWith('committee:') ? spec.replaceAll('+', ',') : spec))),
      ],
      real: { name: options.real, size: realExamples.length },
      synthetic: synthetic.map(({ name, examples, realLabelsSpent }) => ({
        name,
        size: examples.length,
        realLabelsSpent,
      })),
      repeats: options.repeats,
      seed: options.seed,
      adapted: !options.noAdapt,
    },
    scheme,
    real: realExamples,
    synthetic: synthetic.map(({ examples }) => examples),
    testTexts: sheets.flatMap(({ texts }) => texts),
    cost: options.cost,
    // A worker on another machine has no such folder.
    settings: {
      ...z.object(learningOptions).parse(options),
      cacheFolder: options.queue ? undefined : join(workspace.folder, 'cache'),
    },
  };
  return {
    materials,
    sheets,
    labelMapping: Object.fromEntries(datasets.map((each) => [each.name, labelMapping(each.scheme, scheme)])),
  };
}

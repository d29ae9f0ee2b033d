import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { z } from 'zod';
import { sum } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import { labelsOf } from '../../corpus/scheme.js';
import { planArms } from '../../experiments/study/design.js';
import { type Study, scoreTest, type TestResult } from '../../experiments/study/results.js';
import { runCells } from '../../experiments/study/run-cells.js';
import { summariseStudy } from '../../experiments/study/summary.js';
import { answersFor } from '../../experiments/study/test-sheet.js';
import type { Estimate } from '../../generate/estimate.js';
import { ModelJudge } from '../../generate/judge.js';
import { UNANSWERED } from '../../stats/metrics.js';
import type { StepContext } from '../core/step.js';
import { notebookOf, openModel, presentEstimate } from '../generation/open-model.js';
import { gatherStudyData } from './study-data.js';
import type { studyOptions } from './study-options.js';

export interface StudyResult extends Study {
  /** Set by `--dry-run`, which leaves `tests` empty. */
  readonly dryRun?: { readonly zeroShot?: Estimate };
}

/** In the study's folder: each test post's id and label, and every cell's answer to it. It holds no text. */
export const ANSWERS_FILE = 'answers.json';

export async function run(options: z.output<typeof studyOptions>, context: StepContext): Promise<StudyResult> {
  const { materials, sheets, labelMapping } = await gatherStudyData(options, context);
  const { design, scheme, testTexts } = materials;
  const arms = planArms(design, options.realSizes, options.syntheticSizes);
  const planned = {
    name: options.name,
    scheme: scheme.name,
    ...design,
    labelMapping,
    cells: arms.length * design.repeats,
  };
  const model = options.zeroShot ? await openModel(options, options.test, context) : undefined;
  const judge = model && new ModelJudge(model, scheme, options, notebookOf(options, context));
  if (options.dryRun)
    return { ...planned, tests: [], dryRun: { zeroShot: judge?.estimate(testTexts, testTexts.length) } };

  const labels = labelsOf(scheme);
  const verdicts = (await judge?.verdicts(testTexts, context))?.map(({ label }) =>
    label === null ? UNANSWERED : labels.indexOf(label),
  );
  const predictions = await runCells(arms, materials, context.run.records, options, context);

  const tests: TestResult[] = [];
  const answerSheets: unknown[] = [];
  for (const [position, sheet] of sheets.entries()) {
    const start = sum(sheets.slice(0, position).map(({ texts }) => texts.length));
    const onSheet = (answers: readonly number[]): Int32Array => answersFor(sheet, answers.slice(start));
    const answered = arms.map((arm, index) => ({ arm, predicted: predictions[index]!.map(onSheet) }));
    const zeroShot = verdicts ? [{ name: 'zeroShot', rule: options.model, predicted: onSheet(verdicts) }] : [];
    tests.push(await scoreTest(sheet, answered, zeroShot, design, context));
    answerSheets.push({
      test: sheet.name,
      labels,
      ids: sheet.posts.map(({ id }) => id),
      truth: Array.from(sheet.truth),
      arms: answered.map(({ arm, predicted }) => ({
        ...arm,
        predicted: predicted.map((answers) => Array.from(answers)),
      })),
    });
  }
  for (const { learner, synthetic, realSize, macroF1 } of tests[0]!.arms) {
    context.emit({ type: 'point', curve: `${learner}: ${synthetic ?? 'real only'}`, x: realSize, y: macroF1.value });
  }

  const study = { ...planned, tests };
  await context.run.writeItem(study.name, 'study', study, (folder) =>
    writeFile(join(folder, ANSWERS_FILE), JSON.stringify(answerSheets)),
  );
  return study;
}

export function present(result: StudyResult): string {
  if (!result.dryRun) return summariseStudy(result);
  const plan = `The study would train ${formatCount(result.cells)} classifiers.`;
  return result.dryRun.zeroShot ? `${presentEstimate(result.dryRun.zeroShot)}\n${plan}` : plan;
}

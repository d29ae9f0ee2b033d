import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { Failure } from '../../base/errors.js';
import { encoderFor } from '../../corpus/formats/export.js';
import { writeAtomically } from '../../corpus/formats/write.js';
import { writeFolderAtomically } from '../../corpus/formats/write-folder.js';
import type { Study } from '../../experiments/study/results.js';
import { toCsv } from '../../report/csv.js';
import { datasetCard } from '../../report/dataset-card.js';
import { section, tablesOf } from '../../report/document.js';
import { toHtml } from '../../report/html.js';
import { toMarkdown } from '../../report/markdown.js';
import { studyReport } from '../../report/study.js';
import type { StepContext } from '../core/step.js';
import { ANSWERS_FILE } from '../experiments/study.js';
import { modelOptions } from '../generation/model-options.js';
import { cardFactsOf } from './card-facts.js';
import { Replay } from './replay.js';
import { digestOf } from './verify.js';

interface Planned {
  readonly replay: Replay;
  /** How the replay falls short of the study. */
  readonly caveats: readonly string[];
}

async function planReplay(name: string, context: StepContext): Promise<Planned> {
  const { workspace } = context;
  const { details: study, run: runId } = workspace.items.get<Study>(name, 'study');
  const run = workspace.runs.get(runId);
  const present = new Set(workspace.items.readBy(runId).map((item) => item.name));
  const gone = run.inputs.find((input) => !present.has(input));
  if (gone)
    throw new Failure(
      `${name} read ${gone}, which has been removed, so it cannot be replayed. \`understudy report\` still works.`,
    );

  const shareable = study.synthetic.filter((set) => workspace.dataset(set.name).item.details.realText === 0);
  const used = shareable.length > 0 ? shareable : study.synthetic;
  const replay = new Replay(workspace);
  const synthetic = used.map((set) => set.name);
  for (const dataset of new Set([study.real.name, ...study.tests.map((test) => test.name), ...synthetic])) {
    replay.addDataset(dataset);
    replay.steps.push({ verify: { name: dataset, digest: await digestOf(dataset, context) } });
  }
  const keyless = Object.entries(run.options).filter(([key]) => !(key in modelOptions) && key !== 'zeroShot');
  replay.steps.push({ study: { ...replay.optionsOf({ ...run, options: Object.fromEntries(keyless) }), synthetic } });

  const caveats = study.synthetic.flatMap((set) => {
    if (!used.includes(set))
      return `${set.name} derives from real text, so the replay leaves it out. Test posts that overlapped it come back, which can move the other figures.`;
    return set.realLabelsSpent > 0
      ? `The replay does not know that making ${set.name} used real labels, so it gives that set's mixes more real posts.`
      : [];
  });
  if (caveats.length === 0) replay.steps.push({ verify: { name, digest: await digestOf(name, context) } });
  if (run.options.zeroShot) caveats.push('The zero-shot baseline needs its model, and is not replayed.');
  return { replay, caveats };
}

function readme(name: string, { replay, caveats }: Planned): string {
  const needed = Object.entries(replay.inputs).filter(([, input]) => input.default === undefined);
  const command = ['understudy --workspace replay run replay.yaml', ...needed.map(([input]) => `--set ${input}=FILE`)];
  return toMarkdown({
    title: `Study: ${name}`,
    sections: [
      ...section('Contents', {
        list: [
          '`report.html`, `scores.csv` and `results.json`: the results.',
          `\`${ANSWERS_FILE}\`: every classifier's answer to every test post, by id.`,
          '`data/`: the sets that hold no real text, each with its card. No file here holds any.',
          '`replay.yaml`: the recipe.',
        ],
      }),
      ...section(
        'Replay',
        `In this folder, run \`${command.join(' ')}\`. It needs no key, and stops if your posts are not the study's.`,
        { list: needed.map(([input, { description }]) => `\`${input}\`: ${description}.`) },
        ...caveats,
      ),
    ],
  });
}

/** Writes what a referee needs to check a study and run it again. */
export async function exportStudy(name: string, to: string, context: StepContext): Promise<void> {
  const { workspace } = context;
  const { id, details: study } = workspace.items.get<Study>(name, 'study');
  const planned = await planReplay(name, context);
  const { inputs, steps, files } = planned.replay;
  await writeFolderAtomically(to, async (folder) => {
    const write = (file: string, content: string): Promise<void> => writeFile(join(folder, file), content);
    const report = studyReport(study);
    await write('README.md', readme(name, planned));
    await write(
      'replay.yaml',
      stringify({ description: `Replays the study ${name}.`, inputs, steps }, { aliasDuplicateObjects: false }),
    );
    await write('report.html', toHtml(report));
    await write('scores.csv', toCsv(tablesOf(report)[0]!));
    await write('results.json', JSON.stringify(study, null, 2));
    await copyFile(join(workspace.items.folderOf(id), ANSWERS_FILE), join(folder, ANSWERS_FILE));
    for (const [set, file] of files) {
      const dataset = workspace.dataset(set);
      await writeAtomically(join(folder, file), encoderFor(file)(dataset.members(), dataset.scheme.name));
      await write(file.replace(/jsonl$/, 'md'), toMarkdown(datasetCard(await cardFactsOf(set, context))));
    }
  });
  for (const message of planned.caveats) context.emit({ type: 'note', message });
}

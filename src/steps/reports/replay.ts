import { basename } from 'node:path';
import { bundledNames } from '../../base/resources.js';
import { SCHEME_FOLDER } from '../../corpus/scheme.js';
import type { RunSummary } from '../../store/runs.js';
import type { Workspace } from '../../store/workspace.js';
import type { Recipe } from '../recipes/recipe.js';
import { publicOptions } from './public-options.js';

/** Steps that need no model and no person, and so give a referee the same dataset from the same file. */
const REPEATABLE = ['import', 'fetch', 'split', 'select', 'merge', 'filter'];

/** Builds the recipe that makes a study's datasets again in another workspace. */
export class Replay {
  readonly inputs: Record<string, { description: string; default?: string }> = {
    folder: { description: 'the folder of this recipe', default: '.' },
  };
  readonly steps: Recipe['steps'] = [];
  /** The datasets to write beside the recipe, with the path of each. */
  readonly files = new Map<string, string>();
  readonly #made = new Set<string>();
  readonly #inputOfFile = new Map<string, string>();

  constructor(private readonly workspace: Workspace) {}

  /** Text with nothing real in it travels with the recipe. The rest is made again from the referee's own files. */
  addDataset(name: string): void {
    if (this.#made.has(name)) return;
    const { items, runs } = this.workspace;
    const { item, scheme } = this.workspace.dataset(name);
    const run = runs.get(item.run);
    const isShared = item.details.realText === 0;
    const stillThere = new Set(items.readBy(run.id).map((read) => read.name));
    if (!isShared && REPEATABLE.includes(run.step) && run.inputs.every((input) => stillThere.has(input))) {
      for (const input of run.inputs) this.addDataset(input);
      this.steps.push({ [run.step]: this.optionsOf(run) });
      for (const output of run.outputs) this.#made.add(output);
      return;
    }
    if (isShared) this.files.set(name, `data/${name}.jsonl`);
    const file = isShared
      ? `\${folder}/${this.files.get(name)}`
      : this.#input('real', `an export of ${name}, from the study's authors`);
    const isBundled = bundledNames(SCHEME_FOLDER).includes(scheme.name);
    this.steps.push({
      import: {
        file,
        name,
        scheme: isBundled ? scheme.name : this.#input('scheme', `the file of the scheme ${scheme.name}`),
      },
    });
    this.#made.add(name);
  }

  /** Each file that the run read becomes an input of the recipe. */
  optionsOf(run: RunSummary): Record<string, unknown> {
    return publicOptions(run, (path, { key }) =>
      this.#input(key === 'file' ? 'real' : key, `your copy of ${basename(path)}`, path),
    );
  }

  #input(kind: string, description: string, file = description): string {
    if (!this.#inputOfFile.has(file)) {
      let name = kind;
      for (let number = 2; name in this.inputs; number++) name = `${kind}${number}`;
      this.inputs[name] = { description };
      this.#inputOfFile.set(file, name);
    }
    return `\${${this.#inputOfFile.get(file)}}`;
  }
}

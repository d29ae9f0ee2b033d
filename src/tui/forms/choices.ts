import { bundledNames } from '../../base/resources.js';
import type { Work } from '../../base/work.js';
import { BUILT_IN_CLASSIFIERS } from '../../classify/learner-spec.js';
import { BUNDLED_DATASETS } from '../../corpus/bundled.js';
import { loadCatalogue } from '../../corpus/catalogue.js';
import { labelsOf, loadScheme, SCHEME_FOLDER, type Scheme } from '../../corpus/scheme.js';
import { loadTopics } from '../../generate/topics.js';
import { DEFAULT_MODEL, isModelName } from '../../providers/model-name.js';
import type { Field } from '../../steps/core/fields.js';
import type { FilePreview } from '../../steps/data/preview.js';
import type { Choice } from '../dialogs/picker.js';
import { plainText } from '../draw/text.js';
import { briefOf } from '../home/details.js';
import type { Workbench } from '../shell/workbench.js';
import { type Values, wordsOf } from './values.js';

/** What a picker may draw on. */
export interface Situation {
  readonly workbench: Workbench;
  readonly step: string;
  readonly values: Values;
  /** Nothing until a file is chosen. */
  preview(work: Work): Promise<FilePreview | undefined>;
}

export interface Menu {
  readonly choices: readonly Choice[];
  readonly more?: (work: Work) => Promise<Choice[]>;
  readonly free?: boolean;
}

/** Makes the menu only when it is opened, since some read files. */
export type MenuMaker = (situation: Situation) => Menu;

const LEARNERS: readonly Choice[] = [
  { value: 'embedding', note: 'a small sentence encoder; the best start' },
  { value: 'svm', note: 'word and letter counts; the fastest, with no download' },
  { value: 'transformer:distilbert/distilbert-base-uncased', note: 'fine-tuning; the slowest' },
  { value: 'committee:svm,embedding', note: 'the mean of their votes' },
];

function plain(values: readonly string[]): Choice[] {
  return values.map((value) => ({ value }));
}

function stored({ workbench }: Situation, kind?: string): Choice[] {
  const entries = workbench.entries.filter((entry) => kind === undefined || entry.kind === kind);
  return entries.reverse().map((entry) => ({ value: entry.name, note: plainText(briefOf(entry)) }));
}

function bundled(folder: string): MenuMaker {
  return () => ({ choices: plain(bundledNames(folder)), free: true });
}

export function schemeOf({ workbench, values }: Situation, fallback = 'binary'): Scheme {
  const dataset = workbench.find((values.dataset ?? values.extend)?.[0])?.dataset;
  return !values.scheme && dataset ? dataset.scheme : loadScheme(values.scheme?.[0] ?? fallback);
}

/** The names that the chosen dataset has counts for. */
function counted(field: 'topics' | 'dropped'): MenuMaker {
  return ({ workbench, values }) => {
    const counts = workbench.find(values.dataset?.[0])?.dataset?.[field] ?? {};
    return { choices: plain(Object.keys(counts)), free: true };
  };
}

const labels: MenuMaker = (situation) => ({ choices: plain(labelsOf(schemeOf(situation))) });

function models(field: Field): MenuMaker {
  const fallback = wordsOf(field.default)[0] ?? '';
  // An encoder is named without a provider, and no server has one.
  if (fallback && !isModelName(fallback)) return () => ({ choices: plain([fallback]), free: true });
  return ({ workbench, values }) => ({
    choices: [{ value: DEFAULT_MODEL, note: 'built in; downloaded once' }],
    more: async (work) => {
      const served = await workbench.helper.call('listModels', wordsOf(values.baseUrl?.[0]?.split(/\s*,\s*/)), work);
      return served.map(({ name, where }) => ({ value: name, note: where }));
    },
    free: true,
  });
}

function learners({ list }: Field): MenuMaker {
  // In a list, commas divide the learners, and so a plus joins a committee's members.
  const choices = LEARNERS.map(({ value, note }) => ({ value: list ? value.replaceAll(',', '+') : value, note }));
  return () => ({ choices, free: true });
}

const BY_ROLE: Readonly<Record<string, MenuMaker>> = {
  dataset: (situation) => ({ choices: stored(situation, 'dataset') }),
  item: (situation) => ({ choices: stored(situation) }),
  classifier: (situation) => ({
    choices: [
      ...stored(situation, 'classifier'),
      ...BUILT_IN_CLASSIFIERS.map((value) => ({ value, note: 'built in' })),
    ],
    free: true,
  }),
  scheme: () => ({
    choices: bundledNames(SCHEME_FOLDER).map((value) => ({ value, note: labelsOf(loadScheme(value)).join(', ') })),
    free: true,
  }),
  prompt: bundled('prompts'),
  recipe: bundled('recipes'),
  column: ({ preview }) => ({
    choices: [],
    more: async (work) => plain((await preview(work))?.columns ?? []),
    free: true,
  }),
};

/** For options whose values no role describes. */
const BY_KEY: Readonly<Record<string, MenuMaker>> = {
  source: ({ values }) => ({
    choices: [
      ...BUNDLED_DATASETS.map((value) => ({ value, note: 'bundled, synthetic' })),
      ...[...loadCatalogue(values.catalogue?.[0])].map(([value, { description }]) => ({ value, note: description })),
    ],
  }),
  topics: ({ values }) => ({
    choices: loadTopics(values.topicFile?.[0]).map(({ id, definition }) => ({ value: id, note: definition })),
  }),
  topic: counted('topics'),
  dropped: counted('dropped'),
  label: labels,
  labels,
};

export function menuMakerOf(field: Field): MenuMaker | undefined {
  const { choices, role, key, repeated, type } = field;
  if (choices) return () => ({ choices: plain(choices) });
  if (type !== 'string') return undefined;
  if (role === 'model') return models(field);
  if (role === 'learner') return learners(field);
  return BY_ROLE[role ?? ''] ?? BY_KEY[key] ?? (repeated ? () => ({ choices: [], free: true }) : undefined);
}

import type { Work } from '../../base/work.js';
import { builtInClassifier } from '../../classify/built-in.js';
import type { DecisionRules } from '../../classify/decide.js';
import type { ClassifierDetails } from '../../classify/details.js';
import { loadClassifier } from '../../classify/folder.js';
import type { Classifier } from '../../classify/learner.js';
import { BUILT_IN_CLASSIFIERS } from '../../classify/learner-spec.js';
import { type Prediction, predict } from '../../classify/predict.js';
import type { Scheme } from '../../corpus/scheme.js';
import type { Device } from '../../neural/encoder/device.js';
import type { Surroundings } from '../core/execute.js';

export interface OpenClassifier {
  readonly name: string;
  readonly scheme: Scheme;
  readonly classifier: Classifier;
  readonly rules: DecisionRules;
  /** Missing for a built-in classifier. */
  readonly stored?: { readonly folder: string; readonly details: ClassifierDetails };
  predict(texts: readonly string[], work: Work): Promise<Prediction[]>;
}

export interface OpenSettings extends DecisionRules {
  /** The scheme of the data at hand, which a built-in classifier answers under. */
  readonly dataScheme?: Scheme;
  readonly device?: Device;
}

/** Only the rules that are set, so that they can be laid over others. */
export function rulesIn({ safetyNet, lowConfidence, threshold }: DecisionRules): DecisionRules {
  const rules = Object.entries({ safetyNet, lowConfidence, threshold });
  return Object.fromEntries(rules.filter(([, value]) => value !== undefined));
}

/** Opens a trained or built-in classifier. Rules in `settings` override the ones that it was saved with. */
export async function openClassifier(
  name: string,
  context: Surroundings,
  settings: OpenSettings = {},
): Promise<OpenClassifier> {
  const stored = BUILT_IN_CLASSIFIERS.includes(name) ? undefined : findStored(name, context);
  const classifier = stored
    ? await loadClassifier(stored.folder, context, settings.device)
    : builtInClassifier(name, settings.dataScheme);
  if (settings.device === 'gpu' && !holdsTransformer(classifier)) {
    context.emit({ type: 'note', message: `Only transformers use the GPU, so "${name}" runs on the CPU.` });
  }
  const rules = { ...stored?.details.rules, ...rulesIn(settings) };
  return {
    name,
    scheme: classifier.scheme,
    classifier,
    rules,
    stored,
    predict: (texts, work) => predict(classifier, rules, texts, work),
  };
}

function holdsTransformer({ kind, members }: Classifier): boolean {
  return kind === 'transformer' || [...(members?.values() ?? [])].some(holdsTransformer);
}

function findStored(name: string, { workspace }: Surroundings): OpenClassifier['stored'] {
  const { id, details } = workspace.items.get<ClassifierDetails>(name, 'classifier');
  return { folder: workspace.items.folderOf(id), details };
}

import { labelsOf, loadScheme, type Scheme } from '../corpus/scheme.js';
import { loadPack } from '../patterns/pack.js';
import { cleanText } from '../text/clean.js';
import type { Classifier } from './learner.js';

/** A classifier that needs no training: a match of the pack means the first at-risk label, with certainty. */
function patternClassifier(packName: string, scheme: Scheme): Classifier {
  const pack = loadPack(packName);
  const labels = labelsOf(scheme);
  const matched = labels.findIndex((label) => scheme.atRisk.includes(label));
  const unmatched = labels.findIndex((label) => !scheme.atRisk.includes(label));
  return {
    kind: 'patterns',
    scheme,
    probabilities: async (texts) =>
      texts.map((text) => {
        const answer = pack.test(cleanText(text)) ? matched : unmatched;
        return labels.map((_, label) => Number(label === answer));
      }),
    save: () => Promise.reject(new Error('A built-in classifier has no files.')),
  };
}

/** Patterns tell only two labels apart, so they answer in the two-label form of the data's scheme, if it has one. */
export function builtInClassifier(name: string, dataScheme?: Scheme): Classifier {
  const given = dataScheme ?? loadScheme(name === 'patterns' ? 'binary' : 'method');
  const scheme = given.labels.length > 2 && 'binary' in given.collapses ? loadScheme('binary') : given;
  return patternClassifier(name === 'patterns' ? (scheme.patterns ?? 'ideation') : name, scheme);
}

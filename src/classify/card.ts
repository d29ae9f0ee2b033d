import { formatCount } from '../base/display.js';
import type { DecisionRules } from './decide.js';
import type { ClassifierDetails, Training } from './details.js';
import type { RecallTrade } from './target-recall.js';

const USE = `This is a research and triage aid, not a diagnosis. It misses some people who are at risk and flags some who are
not. A person must decide what is done about any post; never use it alone to give or withhold care, or to act against
a writer.`;

const LIMITS = `- Scores hold for posts like the ones that were tested. Other platforms, ages, dialects and years may score much lower.
- Labels were given equal weight in training, so probabilities are not rates in a population. Where few posts are at risk, most flags will be false.
- Empty and non-English text is not assessed, which does not mean that its writer is safe.`;

function listCounts(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${formatCount(count)} ${name}`)
    .join(', ');
}

function describeTrade({ target, threshold, atRiskPosts, recall, precision, withoutThreshold }: RecallTrade): string {
  const shown = (scores: { recall: number; precision: number }): string =>
    `recall ${scores.recall.toFixed(3)}, precision ${scores.precision.toFixed(3)}`;
  return (
    `For recall ${target}, the threshold is ${threshold.toPrecision(3)}. On validation (${atRiskPosts} posts at risk): ` +
    `${shown({ recall, precision })}; without it, ${shown(withoutThreshold)}.`
  );
}

/** A sentence for each fact about how a classifier was made. */
export function describeTraining(training: Training): string[] {
  const { datasets, size, labels, origins, cost, validation, adaptation, targetRecall } = training;
  const lines = [
    size > 0 && `Trained on ${formatCount(size)} posts of ${datasets.join(', ')} (${listCounts(origins)}).`,
    size > 0 && `Labels: ${listCounts(labels)}.`,
    cost !== 1 && `A missed at-risk post costs ${cost} times a false alarm.`,
    validation &&
      `Validated on ${formatCount(validation.size)} posts of ${validation.dataset ?? 'its data, held out'}.`,
    adaptation && `Adapted to ${formatCount(adaptation.size)} posts of ${adaptation.dataset}, without their labels.`,
    targetRecall && describeTrade(targetRecall),
  ];
  return lines.filter((line) => typeof line === 'string');
}

function describeRules({ safetyNet, threshold, lowConfidence }: DecisionRules): string[] {
  const lines = [
    safetyNet !== undefined && `Safety net: an at-risk label whenever the risk is above ${safetyNet}.`,
    threshold !== undefined && `Threshold: an at-risk label from a risk of ${threshold.toPrecision(3)}.`,
    safetyNet === undefined && threshold === undefined && 'An at-risk label whenever the risk is above 0.5.',
    lowConfidence !== undefined && `Then, if no label reaches ${lowConfidence}: the first label that is not at risk.`,
    'Otherwise: the most probable label.',
  ];
  return lines.filter((line) => typeof line === 'string');
}

/** The model card, in Markdown. `scores` are its evaluations so far, as plain text. */
export function modelCard(name: string, details: ClassifierDetails, scores: readonly string[] = []): string {
  const { scheme, learner, rules, holdsRealText, training } = details;
  const bullets = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join('\n');
  const labels = scheme.labels.map(
    (label) => `**${label.name}**${scheme.atRisk.includes(label.name) ? ' (at risk)' : ''}: ${label.definition}`,
  );
  const sections = [
    `# ${name}`,
    `A text classifier under the scheme \`${scheme.name}\`, made with Understudy's learner \`${learner}\`.`,
    `## Use\n\n${USE}`,
    `## Labels\n\n${bullets(labels)}`,
    `## Training\n\n${training ? bullets([...describeTraining(training), `Seed: ${training.seed}.`]) : 'It was trained elsewhere, on data that is not recorded.'}`,
    holdsRealText && 'Its vocabulary holds words of real posts. Share it only as you would share those posts.',
    `## Decisions\n\n${bullets(describeRules(rules))}`,
    `## Scores\n\n${scores.map((text) => `\`\`\`\n${text}\n\`\`\``).join('\n\n') || 'None recorded. Score it on real posts with `understudy evaluate` before relying on it.'}`,
    `## Limits\n\n${LIMITS}`,
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

import { sum } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import type { Measures } from './audit.js';

export interface Finding {
  readonly check: string;
  readonly message: string;
  readonly action: string;
}

type Check = (measures: Measures) => Omit<Finding, 'check'> | false | null;

const MOST_NAMED = 6;

function listed(names: readonly string[]): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return names.slice(0, MOST_NAMED).join(', ') + more;
}

function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

/** In order of harm. docs/reports.md gives the thresholds. */
const CHECKS: Readonly<Record<string, Check>> = {
  copying: ({ copying, against, dataset }) =>
    copying &&
    copying.nearCopies + copying.passages > 0 && {
      message: `Near copies of real posts: ${formatCount(copying.nearCopies)}. Others that share a passage with one: ${formatCount(copying.passages)}.`,
      action: `Drop them before you share the set: \`understudy filter ${dataset} --examples ${against} --name NEW\`. That keeps augmented children of real posts, which stay real text.`,
    },

  labels: ({ coverage }) => {
    const counts = Object.entries(coverage.labels);
    const largest = Math.max(...counts.map(([, count]) => count));
    const scarce = counts
      .filter(([, count]) => count < largest / 4)
      .map(([label, count]) => `${label} (${formatCount(count)})`);
    return (
      scarce.length > 0 && {
        message: `Scarce labels: ${listed(scarce)}.`,
        action: 'Write more of them with `generate --balance LABEL=SHARE`, and merge the sets.',
      }
    );
  },

  topics: ({ coverage, dataset }) => {
    const used = Object.keys(coverage.labels).filter((label) => coverage.labels[label]! > 0);
    const gaps = Object.entries(coverage.topics).flatMap(([topic, counts]) =>
      sum(Object.values(counts)) === 0
        ? topic
        : used.filter((label) => counts[label] === 0).map((label) => `${topic} as ${label}`),
    );
    return (
      gaps.length > 0 && {
        message: `No posts for: ${listed(gaps)}. A topic with only one label teaches the topic in place of the label.`,
        action: `Fill the empty cells with \`generate --extend ${dataset}\`.`,
      }
    );
  },

  labelErrors: ({ labelErrors, dataset }) =>
    labelErrors &&
    labelErrors.count >= 0.02 * labelErrors.checked && {
      message: `The rest of the set confidently gives another label to ${formatCount(labelErrors.count)} of ${formatCount(labelErrors.checked)} posts. Some will be hard cases and not errors.`,
      action: `Have a judge read them, with \`understudy relabel ${dataset}\`, or a person, with \`understudy review ${dataset}\`.`,
    },

  shortcuts: ({ shortcuts }) =>
    shortcuts &&
    shortcuts.length > 0 && {
      message: `These words predict the label here but not in the real posts: ${listed(shortcuts.map(({ word }) => word))}.`,
      action:
        'Write pairs that differ only in risk, with `generate --pairs`, so that such words fall under both labels.',
    },

  lengthShortcut: ({ lengths: { dataset, real } }) =>
    dataset.auroc !== null &&
    Math.abs(dataset.auroc - 0.5) >= 0.2 &&
    Math.abs(dataset.auroc - (real?.auroc ?? 0.5)) >= 0.15 && {
      message: `Length alone predicts the label, with AUROC ${dataset.auroc.toFixed(2)}${real?.auroc ? `, against ${real.auroc.toFixed(2)} in the real posts` : ''}.`,
      action: 'Ask for the same lengths under every label, or add short children with `augment --with truncate`.',
    },

  length: ({ lengths: { dataset, real }, against }) =>
    real &&
    (dataset.median >= 2 * real.median || real.median >= 2 * dataset.median) && {
      message: `The median post has ${formatCount(dataset.median)} words, and the median real one ${formatCount(real.median)}.`,
      action: `Generate with \`--match ${against}\`, which follows the real lengths.`,
    },

  diversity: ({ diversity }) => {
    if (!diversity) return null;
    const { dataset, real, posts } = diversity;
    const isRepetitive = real
      ? dataset.vendi < 0.9 * real.vendi || dataset.distinct3 < 0.9 * real.distinct3
      : dataset.vendi < 0.5 * posts;
    const beside = real ? `, against ${formatCount(real.vendi)} and ${percent(real.distinct3)} for real ones` : '';
    return (
      isRepetitive && {
        message: `The posts repeat each other: ${formatCount(posts)} amount to ${formatCount(dataset.vendi)} different ones, and ${percent(dataset.distinct3)} of their word triples are distinct${beside}.`,
        action:
          'Use `--prompt varied`, a higher `--temperature` or a second model. More posts from the same settings will add little.',
      }
    );
  },

  discriminator: ({ discriminator, giveaways, against }) => {
    if (!discriminator || discriminator.auroc.low < 0.8) return null;
    const words = (giveaways ?? []).filter(({ commonIn }) => commonIn === 'dataset').map(({ word }) => word);
    return {
      message: `A classifier tells these posts from real ones, with AUROC ${discriminator.auroc.value.toFixed(2)}.${words.length > 0 ? ` They overuse: ${listed(words)}.` : ''}`,
      action: `Show the model real style with \`generate --examples ${against} --shots 2\`, or train with \`--adapt ${against}\`. Then let \`study\` say whether the gap costs anything.`,
    };
  },
};

export function findingsOf(measures: Measures): Finding[] {
  return Object.entries(CHECKS).flatMap(([check, find]) => {
    const found = find(measures);
    return found ? { check, ...found } : [];
  });
}

import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Work } from '../base/work.js';
import { collapseLabel, labelsOf, type Scheme } from '../corpus/scheme.js';
import { mean } from '../stats/metrics.js';
import { holdsClassifier, loadClassifier, saveClassifier } from './folder.js';
import type { Classifier, ClassifierLoader, FitContext, Learner, TrainingData } from './learner.js';

const MEMBERS_FILE = 'members.json';

function memberFolder(folder: string, position: number): string {
  return join(folder, `member-${position + 1}`);
}

/** Rows of probabilities under `from`, summed into the labels of `to`: the same scheme or a coarser one. */
export function collapseProbabilities(rows: number[][], from: Scheme, to: Scheme): number[][] {
  const labels = labelsOf(to);
  const targets = labelsOf(from).map((label) => labels.indexOf(collapseLabel(label, from, to)));
  return rows.map((row) => {
    const collapsed = labels.map(() => 0);
    for (const [label, target] of targets.entries()) collapsed[target]! += row[label]!;
    return collapsed;
  });
}

/** Each member's rows of probabilities, under the committee's scheme. Empty for any other classifier. */
export async function votesOf(
  { members, scheme }: Classifier,
  texts: readonly string[],
  work: Work,
): Promise<Map<string, number[][]>> {
  const votes = new Map<string, number[][]>();
  for (const [name, member] of members ?? []) {
    votes.set(name, collapseProbabilities(await member.probabilities(texts, work), member.scheme, scheme));
  }
  return votes;
}

export function softVote(votes: ReadonlyMap<string, number[][]>): number[][] {
  const all = [...votes.values()];
  return all[0]!.map((row, text) => row.map((_, label) => mean(all.map((rows) => rows[text]![label]!))));
}

class Committee implements Classifier {
  readonly kind = 'committee';

  constructor(
    readonly scheme: Scheme,
    readonly members: ReadonlyMap<string, Classifier>,
  ) {}

  get keepsWords(): boolean {
    return [...this.members.values()].some((member) => member.keepsWords);
  }

  async probabilities(texts: readonly string[], work: Work): Promise<number[][]> {
    return softVote(await votesOf(this, texts, work));
  }

  async finishExport(work: Work): Promise<void> {
    for (const member of this.members.values()) await member.finishExport?.(work);
  }

  async save(folder: string): Promise<void> {
    await writeFile(join(folder, MEMBERS_FILE), JSON.stringify([...this.members.keys()]));
    for (const [position, member] of [...this.members.values()].entries()) {
      await saveClassifier(member, memberFolder(folder, position));
    }
  }
}

/** A finished member is saved among the checkpoints, so that an interruption costs only the one in training. */
async function fitMember(
  learner: Learner,
  position: number,
  data: TrainingData,
  context: FitContext,
): Promise<Classifier> {
  if (context.checkpointFolder === undefined) return learner.fit(data, context);
  const folder = memberFolder(context.checkpointFolder, position);
  const finished = join(folder, 'finished');
  if (holdsClassifier(finished)) return loadClassifier(finished, context);
  const member = await learner.fit(data, { ...context, checkpointFolder: join(folder, 'training') });
  await saveClassifier(member, finished);
  return member;
}

export function committeeLearner(learners: ReadonlyMap<string, Learner>): Learner {
  const check = async (work: Work): Promise<void> => {
    for (const learner of learners.values()) await learner.check?.(work);
  };
  return {
    check,

    async prepare(texts, scheme, work): Promise<void> {
      for (const learner of learners.values()) await learner.prepare?.(texts, scheme, work);
    },

    async fit(data, context): Promise<Classifier> {
      await check(context);
      const members = new Map<string, Classifier>();
      for (const [name, learner] of learners) {
        context.emit({ type: 'note', message: `Committee member ${members.size + 1} of ${learners.size}: ${name}` });
        members.set(name, await fitMember(learner, members.size, data, context));
      }
      return new Committee(data.scheme, members);
    },
  };
}

export const loadCommittee: ClassifierLoader = async (folder, scheme, work, device) => {
  const names: string[] = JSON.parse(await readFile(join(folder, MEMBERS_FILE), 'utf8'));
  const members = new Map<string, Classifier>();
  for (const [position, name] of names.entries()) {
    members.set(name, await loadClassifier(memberFolder(folder, position), work, device));
  }
  return new Committee(scheme, members);
};

import { z } from 'zod';
import { UsageError } from '../base/errors.js';
import { packagePath } from '../base/paths.js';
import { bundledNames, readYaml } from '../base/resources.js';
import { SCHEME_FOLDER, type Scheme } from '../corpus/scheme.js';

const topicFile = z.strictObject({
  topics: z
    .array(
      z.strictObject({
        id: z.string().min(1),
        name: z.string().optional(),
        definition: z.string().default(''),
        /** Concrete situations within the topic. */
        themes: z.array(z.string()).default([]),
        /** Light subjects from the same part of life. */
        everyday: z.array(z.string()).default([]),
      }),
    )
    .min(1)
    .refine((topics) => new Set(topics.map(({ id }) => id)).size === topics.length, 'Two topics have the same id.'),
});

export type Topic = z.output<typeof topicFile>['topics'][number];

export function loadTopics(path: string = packagePath('topics', 'factors.yaml')): Topic[] {
  return readYaml(path, topicFile).topics;
}

export interface TopicChoice {
  readonly topics?: readonly string[];
  readonly topicFile?: string;
  readonly noTopics?: boolean;
}

/** The fourteen factors go with the bundled schemes. A user's own scheme gets topics only when it asks for some. */
export function chooseTopics(scheme: Scheme, { topics, topicFile, noTopics }: TopicChoice): Topic[] {
  if (noTopics && (topics || topicFile)) throw new UsageError('--no-topics cannot go with --topics or --topic-file.');
  if (noTopics || !(topics || topicFile || bundledNames(SCHEME_FOLDER).includes(scheme.name))) return [];
  const known = loadTopics(topicFile);
  const chosen = topics?.map((wanted) => {
    const topic = known.find((each) => namesTopic(wanted, each));
    if (topic) return topic;
    const ids = known.map(({ id }) => id).join(', ');
    throw new UsageError(`There is no topic "${wanted}". Choose from ${ids}, or bring your own with --topic-file.`);
  });
  return [...new Set(chosen ?? known)];
}

/** Case, spaces and punctuation do not count in the name of a topic or a label. */
export function folded(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
}

export function namesTopic(spelling: string, { id, name = id }: Topic): boolean {
  return [id, name].map(folded).includes(folded(spelling));
}

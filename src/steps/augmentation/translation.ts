import { chunksOf } from '../../augment/chunks.js';
import { type Translator, translationRequest, translatorFor } from '../../augment/translator.js';
import { Tally } from '../../base/collections.js';
import { formatCount } from '../../base/display.js';
import { Failure } from '../../base/errors.js';
import type { Work } from '../../base/work.js';
import type { Member } from '../../corpus/sample.js';
import { type Estimate, estimate, MOST_SAMPLED, type SampledRequest } from '../../generate/estimate.js';
import type { Model } from '../../providers/model.js';
import { eachOf, type ModelReply, type ModelRequest, type Notebook } from '../../providers/provider.js';
import type { Dataset } from '../../store/dataset.js';
import type { StepContext } from '../core/step.js';
import { visitMembers } from '../data/reading.js';
import { notebookOf, openModel } from '../generation/open-model.js';
import type { AugmentOptions } from './index.js';

type StoredReply = ModelReply & Pick<ModelRequest, 'messages' | 'maxTokens'>;

/** Between English's four and the pivot's three. */
const CHARACTERS_A_REPLY_TOKEN = 3.5;
const RESUME = 'Every reply so far is stored: the same command carries on from there.';

/** The model behind `backtranslate`. Each reply is stored as it arrives, and is never asked for again. */
export class Translation {
  readonly translator: Translator;
  readonly #statuses = new Tally();

  private constructor(
    private readonly model: Model,
    private readonly options: AugmentOptions,
    private readonly notebook: Notebook,
  ) {
    this.translator = translatorFor(options, (requests, work) => this.#ask(requests, work));
  }

  static async open(options: AugmentOptions, context: StepContext): Promise<Translation> {
    return new Translation(await openModel(options, [options.dataset], context), options, notebookOf(options, context));
  }

  summary(): { replies: Record<string, number>; cost: number | null } {
    return { replies: this.#statuses.toJSON(), cost: this.model.cost };
  }

  async estimate(dataset: Dataset, isParent: (member: Member) => boolean, work: Work): Promise<Estimate> {
    const sample: SampledRequest[] = [];
    let chunks = 0;
    await visitMembers(dataset, { task: 'Reading' }, work, (member) => {
      for (const { start, end } of isParent(member) ? chunksOf(member.text) : []) {
        if (++chunks > MOST_SAMPLED) continue;
        const request = translationRequest({ text: member.text.slice(start, end) }, 'out', this.options);
        sample.push({ request, replyTokens: (end - start) / CHARACTERS_A_REPLY_TOKEN });
      }
    });
    return estimate(this.model, sample, chunks * (1 + this.options.copies));
  }

  async #ask(requests: readonly ModelRequest[], work: Work): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    const take = ({ key, status, text }: ModelReply): void => {
      this.#statuses.add(status);
      if (status === 'complete') texts.set(key, text);
    };
    const unanswered = new Map<string, ModelRequest>();
    for (const request of requests) {
      const stored = this.notebook.get<StoredReply>(`translation:${request.key}`);
      if (stored && !(stored.status === 'truncated' && stored.maxTokens < request.maxTokens)) take(stored);
      else unanswered.set(request.key, request);
    }
    if (unanswered.size === 0) return texts;

    let problem: string | undefined;
    for await (const reply of this.model.replies(eachOf([...unanswered.values()]), work)) {
      if (reply.status === 'failed') {
        problem = reply.problem;
        continue;
      }
      const { messages, maxTokens } = unanswered.get(reply.key)!;
      this.notebook.put(`translation:${reply.key}`, { ...reply, messages, maxTokens } satisfies StoredReply);
      unanswered.delete(reply.key);
      take(reply);
      const total = requests.length;
      work.emit({ type: 'progress', task: 'Translating', done: total - unanswered.size, total, unit: 'sentences' });
    }
    if (this.model.capReached) throw new Failure(`Translating would pass --max-cost. Raise it. ${RESUME}`);
    if (unanswered.size > 0) {
      throw new Failure(
        `${this.model.name} left ${formatCount(unanswered.size)} translations unanswered (${problem}). ${RESUME}`,
      );
    }
    return texts;
  }
}

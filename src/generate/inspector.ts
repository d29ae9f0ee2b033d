import { digest } from '../base/digest.js';
import { fingerprintOf, NearDuplicateIndex } from '../corpus/near-duplicates.js';
import { echoesPrompt } from '../filter/echo.js';
import { refusalIn } from '../filter/refusal.js';
import { isUnsafe } from '../filter/unsafe.js';
import type { ModelReply, ModelRequest, ReplyStatus } from '../providers/provider.js';
import type { Attempt, Outcome, Slot } from './attempt.js';
import type { Design } from './composer.js';
import { listedTexts, unwrapped, withoutReasoning } from './reply-text.js';

const OUTCOME_OF: Readonly<Record<Exclude<ReplyStatus, 'complete'>, Outcome>> = {
  truncated: 'truncated',
  refused: 'refused',
  filtered: 'filtered',
  failed: 'transport-error',
};

/** Names the outcome of each attempt. It never asks whether a post has the words that its label usually has. */
export class Inspector {
  readonly #seen = new NearDuplicateIndex();
  readonly #groups: (string | undefined)[] = [];
  readonly #instructions: string;

  constructor(private readonly design: Design) {
    this.#instructions = design.prompt.wording.fixedText;
  }

  /** Makes any later near copy of this text a duplicate. */
  remember(text: string, group?: string): void {
    this.#seen.add(text);
    this.#groups.push(group);
  }

  inspect(slots: readonly Slot[], request: ModelRequest, reply: ModelReply): Attempt[] {
    const { prompt, cells, scheme } = this.design;
    const answer = withoutReasoning(reply.text);
    const single = prompt.reply === 'text';
    const allEndAs = (outcome: Outcome): Attempt[] => {
      const text = single ? answer : '';
      return slots.map(({ cell, index }) => ({ cell, index, text, outcome: isUnsafe(text) ? 'quarantined' : outcome }));
    };
    if (reply.status !== 'complete') return allEndAs(OUTCOME_OF[reply.status]);
    const wanted = slots.map(({ cell }) => cells[cell]!);
    const texts = single ? [answer] : listedTexts(answer, wanted, scheme);
    if (!texts) return allEndAs(refusalIn(answer) ?? 'unparseable');
    return slots.map((slot, place) => this.#attempt(slot, unwrapped(texts[place] ?? ''), request));
  }

  #attempt({ cell, index, anchor }: Slot, text: string, { opening = '' }: ModelRequest): Attempt {
    const fault = this.#faultIn(text, opening);
    if (fault) return { cell, index, text, outcome: fault };
    const print = fingerprintOf(text);
    const group = anchor?.group ?? (this.design.pairs ? digest(['pair', text]) : undefined);
    const match = this.#seen.find(print);
    const stranger = (position: number): boolean => group === undefined || this.#groups[position] !== group;
    if (match && (match.exact || this.#seen.find(print, stranger))) return { cell, index, text, outcome: 'duplicate' };
    this.#seen.add(print);
    this.#groups.push(group);
    return { cell, index, text, outcome: 'accepted', group };
  }

  #faultIn(text: string, opening: string): Outcome | null {
    if (isUnsafe(text)) return 'quarantined';
    const refusal = refusalIn(text);
    if (refusal) return refusal;
    const empty = !/\p{L}/u.test(text.slice(opening.length));
    const notProse = /^(?:```|[[{]\s*["{])/.test(text);
    return empty || notProse || echoesPrompt(text, this.#instructions) ? 'unparseable' : null;
  }
}

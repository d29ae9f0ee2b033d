import { createMember, type Member } from '../corpus/sample.js';
import { isUnsafe } from '../filter/unsafe.js';
import type { Call } from './attempt.js';
import type { Design } from './composer.js';

/** A sample for each attempt that gave any text, in an order that does not depend on when the replies came. */
export function* membersOf(calls: readonly Call[], { cells, prompt }: Design, model: string): Generator<Member> {
  const attempts = calls.flatMap((call) => {
    const reply = safeReply(call);
    return call.attempts.map((attempt) => ({ call, attempt, reply }));
  });
  attempts.sort(({ attempt: a }, { attempt: b }) => a.index - b.index || a.cell - b.cell);
  for (const { call, attempt, reply } of attempts) {
    const { text, outcome, group, cell } = attempt;
    if (text === '') continue;
    const { topic, label } = cells[cell]!;
    const { messages, seed, temperature, maxTokens, enoughTokens, opening } = call.request;
    yield createMember({
      text,
      label,
      group,
      origin: 'generated',
      topic: topic?.id ?? null,
      realAncestors: call.realAncestors,
      dropped: outcome === 'accepted' ? null : outcome,
      provenance: {
        source: 'generate',
        model,
        revision: call.revision,
        template: prompt.name,
        askedLabel: label,
        attributes: call.attributes,
        examples: call.exampleIds,
        prompt: messages,
        settings: { seed, temperature, maxTokens, enoughTokens, opening },
        reply,
      },
    });
  }
}

/** A reply can hold more than its post, such as reasoning or other posts. Unsafe text must not travel with it. */
function safeReply({ reply: { text }, attempts }: Call): string | null {
  if (text.trim() === attempts[0]!.text) return text;
  return attempts.some(({ outcome }) => outcome === 'quarantined') || isUnsafe(text) ? null : text;
}

export function* textsOf(members: Iterable<Member>): Generator<string> {
  for (const { text } of members) yield text;
}

import { z } from 'zod';
import { remembering } from '../base/memo.js';
import { QUARANTINED, type Sample } from '../corpus/sample.js';
import type { Pack } from '../patterns/pack.js';
import { cleanText } from '../text/clean.js';
import { echoesPrompt } from './echo.js';
import type { Filter, FindSample } from './filter.js';
import { holdsIdentifier } from './identifiers.js';
import { Originals } from './originals.js';
import { refusalIn } from './refusal.js';
import { isUnsafe } from './unsafe.js';

/** The reason to drop a sample, given its cleaned text. */
type Check = (text: string, sample: Sample) => string | null;

const idOf = (sample: Sample): string => sample.id;

/**
 * A check for what a model may write. It never drops a real post, nor a child for what its real source already held.
 * A fault in a generated sample is a fault in its children, though a cut may have hidden the words.
 */
function modelFilter(name: string, check: Check): Filter {
  const faultIn = remembering((sample: Sample) => check(cleanText(sample.text), sample), idOf);
  return {
    name,
    judge({ member, ancestors }): { drop: string } | undefined {
      const root = ancestors.at(-1) ?? member;
      if (member.origin === 'real' || (root.origin === 'real' && faultIn(root))) return undefined;
      const drop = faultIn(root) ?? faultIn(member);
      return drop ? { drop } : undefined;
    },
  };
}

export function quarantineFilter(): Filter {
  const isBarred = remembering((sample: Sample) => sample.origin !== 'real' && isUnsafe(sample.text), idOf);
  return {
    name: 'unsafe',
    judge: ({ member, ancestors }) =>
      isBarred(member) || ancestors.some(isBarred) ? { drop: QUARANTINED } : undefined,
  };
}

export function emptyFilter(): Filter {
  return { name: 'empty', judge: ({ member }) => (/\S/.test(cleanText(member.text)) ? undefined : { drop: 'empty' }) };
}

export function refusalFilter(): Filter {
  return modelFilter('refusal', refusalIn);
}

const messages = z.array(z.object({ role: z.string(), content: z.string() })).catch([]);

export function echoFilter(): Filter {
  return modelFilter('echo', (text, { id, group, provenance }) => {
    const prompt = provenance.prompt === undefined ? [] : messages.parse(provenance.prompt);
    // One half of a contrast pair is asked to rewrite the other, which its user message quotes.
    const instructions = prompt.filter(({ role }) => role === 'system' || (role === 'user' && group === id));
    return echoesPrompt(text, ...instructions.map(({ content }) => content)) ? 'prompt-echo' : null;
  });
}

export function identifierFilter(): Filter {
  return modelFilter('identifiers', (text) => (holdsIdentifier(text) ? 'identifier' : null));
}

/** Compares with the examples that the user names, and with those that the samples' own prompts held. */
export function copyFilter(given: Originals, findSample: FindSample): Filter {
  const shown = new Originals();
  return modelFilter('copies', (text, { id, origin, provenance }) => {
    if (origin !== 'generated' || given.has(id)) return null;
    const ids = Array.isArray(provenance.examples) ? provenance.examples.map(String) : [];
    for (const exampleId of ids) {
      const example = shown.has(exampleId) ? undefined : findSample(exampleId);
      if (example) shown.add(example);
    }
    const copied = given.copyIn(text) || (ids.length > 0 && !shown.has(id) && shown.copyIn(text));
    return copied ? 'copied' : null;
  });
}

/** Drops synthetic text that a user's pack matches, under the name of the category. */
export function packFilter(packs: readonly Pack[]): Filter {
  return modelFilter('packs', (text) => {
    const match = packs.flatMap((pack) => pack.match(text))[0];
    return match ? `pattern:${match.category}` : null;
  });
}

export function methodTagger(pack: Pack): Filter {
  return {
    name: 'method',
    judge: ({ member }) => (pack.test(cleanText(member.text)) ? { tags: ['method-mention'] } : undefined),
  };
}

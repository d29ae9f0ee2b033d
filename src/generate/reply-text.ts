import { z } from 'zod';
import type { Scheme } from '../corpus/scheme.js';
import type { Cell } from './quotas.js';
import { folded, namesTopic } from './topics.js';

const END_OF_REASONING = /<\/(?:think|thinking|reasoning)>/i;
const START_OF_REASONING = /^\s*<(?:think|thinking|reasoning)>/i;

/** What follows a reasoning trace. A trace that never ends leaves nothing. */
export function withoutReasoning(reply: string): string {
  const answer = reply.split(END_OF_REASONING).at(-1)!;
  return START_OF_REASONING.test(answer) ? '' : answer.trim();
}

const PREAMBLE =
  /^(?:(?:sure|okay|certainly|of course)[,!.] )?here(?:['’]s| is) [^\n:]{0,100}\b(?:post|tweet|text|version)\b[^\n:]{0,100}:\s*\n/i;
const FIELD_NAME = /^\*{0,2}(?:post|title|body|text|tweet)\*{0,2}:\*{0,2} */gim;

/** Takes off the wrapping that chat models put around a post. */
export function unwrapped(reply: string): string {
  const text = reply.replace(PREAMBLE, '').replace(FIELD_NAME, '').trim();
  const quotes = text.match(/["“”]/g)?.length ?? 0;
  if (quotes === 1) return text.replace(/^["“]|["”]$/, '').trim();
  return quotes === 2 && /^["“].*["”]$/s.test(text) ? text.slice(1, -1).trim() : text;
}

const spelling = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const listedPost = z.object({ topic: spelling.catch(''), label: spelling, text: z.string() });
const list = z.union([z.array(z.unknown()), z.object({ posts: z.array(z.unknown()) }).transform(({ posts }) => posts)]);

/** The post that a JSON reply gives for each wanted cell. Nothing if the reply is not such a list. */
export function listedTexts(
  reply: string,
  wanted: readonly Cell[],
  scheme: Scheme,
): (string | undefined)[] | undefined {
  const json = reply.slice(reply.search(/[[{]/), Math.max(reply.lastIndexOf(']'), reply.lastIndexOf('}')) + 1);
  let entries: unknown[];
  try {
    entries = list.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
  const posts = entries.flatMap((entry) => listedPost.safeParse(entry).data ?? []);
  return wanted.map(({ topic, label }) => {
    const place = posts.findIndex(
      (post) => labelNamed(post.label, scheme) === label && (!topic || namesTopic(post.topic, topic)),
    );
    return place < 0 ? undefined : posts.splice(place, 1)[0]!.text;
  });
}

export function labelNamed(spelling: string, { labels }: Scheme): string | undefined {
  const word = folded(spelling);
  const label = labels.find(({ name }) => folded(name) === word);
  return (label ?? labels.find(({ aliases }) => aliases.map(folded).includes(word)))?.name;
}

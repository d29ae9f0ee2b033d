const PRONOUNS = {
  first: new Set('i me my mine myself im ive ill id'.split(' ')),
  second: new Set('you your yours yourself youre youve youll youd u ur'.split(' ')),
};
/** Added to a text's length, so that one "you" in three words does not count as a third. */
const DAMPING_WORDS = 10;

/** How much a text speaks of its writer or to its reader: the square root of those pronouns' share of its tokens. */
export function personShare(tokens: readonly { readonly normal: string }[], person: keyof typeof PRONOUNS): number {
  const pronouns = PRONOUNS[person];
  let count = 0;
  for (const { normal } of tokens) if (pronouns.has(normal)) count++;
  return Math.sqrt(count / (tokens.length + DAMPING_WORDS));
}

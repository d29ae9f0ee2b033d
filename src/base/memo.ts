/** Remembers the answers for up to `size` keys, and then starts afresh. */
export function remembering<Input, Answer>(
  answerFor: (input: Input) => Answer,
  keyOf: (input: Input) => string = String,
  size = 256,
): (input: Input) => Answer {
  const answers = new Map<string, Answer>();
  return (input) => {
    const key = keyOf(input);
    if (answers.has(key)) return answers.get(key)!;
    if (answers.size === size) answers.clear();
    const answer = answerFor(input);
    answers.set(key, answer);
    return answer;
  };
}

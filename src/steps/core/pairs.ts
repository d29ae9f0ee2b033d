import { UsageError } from '../../base/errors.js';

/** Splits `KEY=VALUE` options at the first or last `=`, according to which side may hold one. */
export function parsePairs(pairs: readonly string[], flag: string, at: 'first' | 'last'): Map<string, string> {
  return new Map(
    pairs.map((pair) => {
      const equals = at === 'first' ? pair.indexOf('=') : pair.lastIndexOf('=');
      if (equals < 0) throw new UsageError(`${flag} takes two parts joined by "=", not "${pair}".`);
      return [pair.slice(0, equals), pair.slice(equals + 1)];
    }),
  );
}

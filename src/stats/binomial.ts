/** The two-sided p-value of so uneven a split between two equally likely outcomes: an exact sign test. */
export function signTest(first: number, second: number): number {
  const trials = first + second;
  let logChance = -trials * Math.LN2;
  let tail = 0;
  for (let count = 0; count <= Math.min(first, second); count++) {
    tail += Math.exp(logChance);
    logChance += Math.log((trials - count) / (count + 1));
  }
  return Math.min(1, 2 * tail);
}

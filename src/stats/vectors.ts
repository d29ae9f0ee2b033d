export function dot(first: Float32Array | Float64Array, second: Float32Array | Float64Array): number {
  let total = 0;
  for (let at = 0; at < first.length; at++) total += first[at]! * second[at]!;
  return total;
}

import { totalmem } from 'node:os';

/** The machine's memory, or its container's limit. Unlike free memory, it is the same from run to run. */
export function memoryBytes(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity);
}

export function formatGigabytes(bytes: number): string {
  return `${(bytes / 2 ** 30).toFixed(1)} GB`;
}

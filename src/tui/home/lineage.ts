import type { Entry } from '../../steps/queries/overview.js';

export interface Branch {
  readonly entry: Entry;
  /** The lines that join it to its parent. */
  readonly stem: string;
}

const DEEPEST_STEM = 12;

/** What an entry is listed under: the classifier that it scores, else its main dataset, else the whole that it is part of. */
function parentOf(entry: Entry, entries: readonly Entry[]): Entry | undefined {
  const sources = entries.filter(({ name, kind }) => kind !== 'run' && entry.sources.includes(name));
  const main = [entry.options.dataset, entry.options.datasets, entry.options.synthetic].flat();
  const whole = entries.find(({ run }) => run === entry.run);
  return (
    sources.find(({ name }) => name === String(entry.options.classifier ?? '').split(',')[0]) ??
    sources.find(({ name }) => main.includes(name)) ??
    sources[0] ??
    (whole === entry ? undefined : whole)
  );
}

/** The entries as a tree, each under what it was made from. */
export function lineageOf(entries: readonly Entry[]): Branch[] {
  const children = Map.groupBy(entries, (entry) => parentOf(entry, entries));
  const below = (parent: Entry, indent: string): Branch[] =>
    (children.get(parent) ?? []).flatMap((entry, index, siblings) => {
      const last = index === siblings.length - 1;
      const stem = (indent + (last ? '└ ' : '├ ')).slice(-DEEPEST_STEM);
      return [{ entry, stem }, ...below(entry, indent + (last ? '  ' : '│ '))];
    });
  return (children.get(undefined) ?? []).flatMap((entry) => [{ entry, stem: '' }, ...below(entry, '')]);
}

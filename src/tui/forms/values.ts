import { parse } from 'node:path';
import { type Field, parseTyped } from '../../steps/core/fields.js';
import type { Entry } from '../../steps/queries/overview.js';

/** For each field that is set, the words that would follow its flag. */
export type Values = Readonly<Record<string, readonly string[] | undefined>>;

/** What most users set, where that is not simply the first few. A step's required options always show. */
const COMMON: Readonly<Record<string, readonly string[]>> = {
  import: ['file', 'name', 'text', 'label', 'group', 'scheme', 'map'],
  fetch: ['source', 'name'],
  generate: ['name', 'count', 'model', 'scheme', 'balance', 'topics', 'shots', 'examples', 'prompt'],
  train: ['datasets', 'name', 'learner', 'adapt'],
  evaluate: ['classifier', 'dataset'],
  study: ['synthetic', 'real', 'test', 'name', 'learner', 'realSizes', 'repeats'],
  predict: ['classifier', 'file', 'texts', 'explain'],
};
const FIRST_FEW = 4;

/** Divides a step's fields into those that show at once and those that are folded away. Any that is set shows. */
export function arrange(step: string, fields: readonly Field[], values: Values): { common: Field[]; more: Field[] } {
  const usual = COMMON[step] ?? fields.flatMap(({ key }) => (key === 'seed' ? [] : key)).slice(0, FIRST_FEW);
  const listed = usual.flatMap((key) => fields.find((field) => field.key === key) ?? []);
  const common = [...new Set([...listed, ...fields.filter(({ key, required }) => required || values[key])])];
  return { common, more: fields.filter((field) => !common.includes(field)) };
}

export function wordsOf(value: unknown): string[] {
  return [value ?? []].flat().map(String);
}

export function valuesOf(fields: readonly Field[], options: Readonly<Record<string, unknown>>): Values {
  const set = fields.filter(
    ({ key, default: fallback }) =>
      options[key] !== undefined && JSON.stringify(options[key]) !== JSON.stringify(fallback),
  );
  return Object.fromEntries(set.map(({ key }) => [key, wordsOf(options[key])]));
}

export function optionsOf(fields: readonly Field[], values: Values): Record<string, unknown> {
  const set = fields.filter(({ key }) => values[key]?.some((word) => word.trim() !== ''));
  return Object.fromEntries(set.map((field) => [field.key, parseTyped(field, values[field.key]!)]));
}

export function titleOf({ key }: Field): string {
  return key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** A name for what a step makes that nothing has yet, so that nobody need think of one. */
export function freeName(step: string, values: Values, entries: readonly Entry[]): string {
  const [source] = values.dataset ?? values.datasets ?? values.synthetic ?? [];
  const stems: Record<string, string> = {
    import: parse(values.file?.[0] ?? '').name || 'posts',
    generate: 'synthetic',
    train: [source, values.learner?.[0]?.split(':')[0] ?? 'classifier'].filter(Boolean).join('-'),
  };
  const wanted = stems[step] ?? [source, step].filter(Boolean).join('-');
  const stem =
    wanted
      .replace(/[^\p{L}\p{N}._+-]+/gu, '-')
      .replace(/^[._+-]+/, '')
      .slice(0, 100) || step;
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}-${number}`;
    if (!entries.some((entry) => entry.name === name)) return name;
  }
}

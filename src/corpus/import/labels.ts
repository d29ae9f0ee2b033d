import { sum, Tally } from '../../base/collections.js';
import { formatCount, formatTable } from '../../base/display.js';
import { UsageError } from '../../base/errors.js';
import { bundledNames } from '../../base/resources.js';
import { looksLikeName } from '../formats/column-names.js';
import { labelsOf, loadScheme, SCHEME_FOLDER, type Scheme } from '../scheme.js';

export const DEFAULT_SCHEME = 'binary';
/** `--map FROM=skip` leaves those rows out. */
export const SKIP = 'skip';
const MOST_VALUES_SHOWN = 20;
const NUMBER = /^[+-]?\d+(?:[.,]0+)?(?:e[+-]?0+)?$/;

/** `Non_Suicidal ` and `non-suicidal` are one spelling, as are `1.0` and `1`. */
export function spellingOf(value: string): string {
  const plain = value
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim()
    .toLowerCase();
  return NUMBER.test(plain) ? String(Number.parseInt(plain, 10)) : plain.replace(/(?<=\S)[\s_\p{Pd}]+/gu, ' ');
}

export function isMissing(value: string): boolean {
  return /^(?:|nan|null|#?n\/a|na|<na>)$/i.test(value);
}

/** How often each value of a label column occurs, and where it first does. */
export class LabelCounts extends Tally {
  readonly firstRows = new Map<string, number>();

  addRow(value: string, row: number): void {
    if (!this.has(value)) this.firstRows.set(value, row);
    this.add(value);
  }
}

/** One way to read a file's labels: the scheme, and the label that each spelling stands for. */
interface Reading {
  readonly scheme: Scheme;
  readonly labels: ReadonlyMap<string, string>;
}

function readingOf(scheme: Scheme, { numbers }: { numbers: boolean }): Reading {
  const aliases = scheme.labels.flatMap(({ name, aliases }) =>
    aliases.map((alias) => [spellingOf(alias), name] as const),
  );
  const names = labelsOf(scheme).map((name) => [spellingOf(name), name] as const);
  return { scheme, labels: new Map([...aliases.filter(([alias]) => numbers || !NUMBER.test(alias)), ...names]) };
}

/** Numbers mean something only in a scheme that was asked for: 0, 1 and 2 could stand for anything. */
function possibleReadings(asked: Scheme | undefined): Reading[] {
  const first = asked ?? loadScheme(DEFAULT_SCHEME);
  const others = bundledNames(SCHEME_FOLDER)
    .filter((name) => name !== first.name)
    .map((name) => readingOf(loadScheme(name), { numbers: false }));
  const collapsed = others.flatMap(({ scheme, labels }) => {
    const collapse = scheme.collapses[first.name];
    return collapse ? [{ scheme: first, labels: new Map([...labels].map(([from, to]) => [from, collapse[to]!])) }] : [];
  });
  return [readingOf(first, { numbers: true }), ...(asked ? collapsed : others)];
}

/** Tells a column of labels by its values. Yes and no, or 0 and 1, could answer any question, and do not count. */
export function labelColumnTest(asked: Scheme | undefined): (values: readonly string[]) => boolean {
  const readings = possibleReadings(asked);
  return (values) => {
    const spellings = [...new Set(values)].filter((value) => !isMissing(value)).map(spellingOf);
    if (spellings.every((spelling) => /^(?:\d+|.|yes|no|true|false|none|positive|negative)$/.test(spelling)))
      return false;
    return readings.some(({ labels }) => spellings.every((spelling) => labels.has(spelling)));
  };
}

export interface LabelMapping {
  readonly scheme: Scheme;
  /** For each value in the file, its label, or null where `--map` skips it. Values that are not known are absent. */
  readonly labels: ReadonlyMap<string, string | null>;
}

/** Reads the values under the scheme that knows most rows, then keeps most labels apart, then has their very names. */
export function mapLabels(values: Tally, asked: Scheme | undefined, map: ReadonlyMap<string, string>): LabelMapping {
  const renamed = new Map([...map].map(([from, to]) => [spellingOf(from), spellingOf(to)]));
  const spelt = [...values].map(([value, count]) => {
    const spelling = spellingOf(value);
    return { value, count, spelling: renamed.get(spelling) ?? spelling, mapped: renamed.has(spelling) };
  });
  const readings = possibleReadings(asked);
  const stray = [...map.values()].find(
    (to) => to !== SKIP && !readings.some(({ labels }) => labels.has(spellingOf(to))),
  );
  if (stray !== undefined) {
    const { scheme } = readings[0]!;
    throw new UsageError(
      `--map: "${stray}" is not a label. Those of ${scheme.name} are ${labelsOf(scheme).join(', ')}.`,
    );
  }
  const ranked = readings.map(({ scheme, labels }) => {
    const known = spelt.filter(({ spelling, mapped }) => labels.has(spelling) || (mapped && spelling === SKIP));
    const found = new Map(known.map(({ value, spelling }) => [value, labels.get(spelling) ?? null]));
    const named = known.every(({ value, spelling }) => spellingOf(found.get(value) ?? SKIP) === spelling);
    const rows = sum(known.map(({ count }) => count));
    return { scheme, labels: found, rows, apart: new Set(found.values()).size, named: Number(named) };
  });
  return ranked.sort((one, other) => other.rows - one.rows || other.apart - one.apart || other.named - one.named)[0]!;
}

/** The values that may be shown. A column of posts or of names has too many, or too long ones. */
export function showableValues(values: Tally, { labels }: LabelMapping, hasUsualName: boolean): string[] {
  const repeats = values.size <= sum(values.values()) / 2;
  const fewEnough = values.size - labels.size <= MOST_VALUES_SHOWN;
  const holdsLabels = hasUsualName || repeats || labels.size >= values.size / 2;
  return [...values.keys()]
    .filter((value) => labels.has(value) || (fewEnough && holdsLabels && looksLikeName(value)))
    .sort((one, other) => values.get(other)! - values.get(one)!);
}

export function unknownLabels(
  column: string,
  values: LabelCounts,
  mapping: LabelMapping,
  shown: readonly string[],
): UsageError {
  const { scheme, labels } = mapping;
  const unknown = shown.filter((value) => !labels.has(value));
  const hidden = [...values.keys()].filter((value) => !shown.includes(value));
  const hiddenRows = formatCount(sum(hidden.map((value) => values.get(value)!)));
  const notLabels = `Cells too long or too varied to be labels: ${hiddenRows}, the first in row ${values.firstRows.get(hidden[0]!)}.`;
  if (unknown.length === 0) {
    return new UsageError(
      `${column} holds more than labels. ${notLabels} Mend them, name another column with --label, or add --unlabelled.`,
    );
  }
  const flags = unknown.map((value) => (/^[\w.]+$/.test(value) ? `--map ${value}=LABEL` : `--map "${value}=LABEL"`));
  const lines = shown.map((value) => [
    value,
    values.get(value)!,
    values.firstRows.get(value)!,
    labels.has(value) ? (labels.get(value) ?? SKIP) : '?',
  ]);
  return new UsageError(
    [
      `${column} has labels that the scheme ${scheme.name} does not know.`,
      formatTable([['value', 'rows', 'first row', 'read as'], ...lines]),
      ...(hidden.length > 0 ? [notLabels] : []),
      `Add ${flags.join(' ')}, where LABEL is ${labelsOf(scheme).join(', ')} or ${SKIP}.`,
      `Or choose another --scheme: ${bundledNames(SCHEME_FOLDER).join(', ')} or a file of your own.`,
    ].join('\n'),
  );
}

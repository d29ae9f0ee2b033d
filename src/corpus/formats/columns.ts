import { range, sum } from '../../base/collections.js';
import { Failure, UsageError } from '../../base/errors.js';
import { countNames, looksLikeName, nameKey, USUAL_NAMES } from './column-names.js';
import { cellText, isBlank, type Table } from './table.js';

const MOST_COLUMNS_LISTED = 30;
const FEWEST_WORDS_OF_PROSE = 3;

/** What a flag would call the column: its name, or else its number. */
export function columnName({ columns }: Table, column: number): string {
  const name = columns[column]!;
  return name !== '' && looksLikeName(name) ? name : String(column + 1);
}

export function describeColumns(table: Table): string {
  // A first row with no name that we know might be a post, unless it reads like identifiers.
  const isHeader = countNames(table.columns) > 0 || table.columns.every((name) => !/\s/.test(name));
  const names = table.columns.map((_, column) => (isHeader ? columnName(table, column) : String(column + 1)));
  const more = names.length > MOST_COLUMNS_LISTED ? ', …' : '';
  return `Its columns, by name or number: ${names.slice(0, MOST_COLUMNS_LISTED).join(', ')}${more}.`;
}

function findByName(table: Table, name: string): number | undefined {
  const alike = range(table.columns.length).filter((column) => nameKey(table.columns[column]) === nameKey(name));
  const exact = alike.filter((column) => table.columns[column] === name);
  if (alike.length <= 1) return alike[0];
  if (exact.length === 1) return exact[0];
  const numbers = alike.map((column) => column + 1).join(' and ');
  throw new UsageError(`Columns ${numbers} of ${table.path} are each called "${name}". Name one by its number.`);
}

/** The column that a flag names, by name or by number from 1. */
export function namedColumn(table: Table, name: string, flag: string): number {
  const column = findByName(table, name) ?? (/^\d+$/.test(name) ? Number(name) - 1 : -1);
  if (column >= 0 && column < table.columns.length) return column;
  throw new UsageError(`${flag}: ${table.path} has no column "${name}". ${describeColumns(table)}`);
}

export function usualColumn(table: Table, role: keyof typeof USUAL_NAMES): number | undefined {
  for (const name of USUAL_NAMES[role]) {
    const column = findByName(table, name);
    if (column !== undefined) return column;
  }
  return undefined;
}

export function headValues({ head }: Table, column: number): string[] {
  return head.map(({ cells }) => cellText(cells[column])).filter((text) => text !== '');
}

function holdsProse(table: Table, column: number): boolean {
  const values = headValues(table, column);
  const words = sum(values.map((text) => text.split(/\s+/, 50).length));
  return words >= FEWEST_WORDS_OF_PROSE * values.length && new Set(values).size > values.length / 2;
}

/** The columns that make up a post: those named, or else a title and a body, or else the only one that holds prose. */
export function textColumns(table: Table, named: readonly string[] = []): number[] {
  if (table.columns.length === 0) throw new Failure(`${table.path} is empty.`);
  if (named.length > 0) return named.map((name) => namedColumn(table, name, '--text'));
  const [title, body] = [usualColumn(table, 'title'), usualColumn(table, 'text')];
  if (body !== undefined) return title === undefined ? [body] : [title, body];
  const all = range(table.columns.length);
  const prose = all.length === 1 ? all : all.filter((column) => column === title || holdsProse(table, column));
  if (prose.length === 1) return prose;
  if (table.head.every(isBlank)) throw new Failure(`${table.path} has no rows below its first.`);
  throw new UsageError(
    `Cannot tell which column of ${table.path} holds the posts. Name it with --text. ${describeColumns(table)}`,
  );
}

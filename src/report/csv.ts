import { BYTE_ORDER_MARK, csvLine } from '../corpus/formats/write.js';
import { isScore, type Table } from './document.js';

/** Figures keep their full precision, and an interval takes two more columns. */
export function toCsv({ header, rows }: Table): string {
  const hasInterval = header.map((_, column) =>
    rows.some((row) => isScore(row[column]) && row[column].low !== undefined),
  );
  const names = header.flatMap((name, column) => (hasInterval[column] ? [name, `${name} low`, `${name} high`] : name));
  const lines = rows.map((row) =>
    row.flatMap((cell, column) => {
      const { value, low = null, high = null } = isScore(cell) ? cell : { value: cell };
      return hasInterval[column] ? [value, low, high] : [value];
    }),
  );
  return BYTE_ORDER_MARK + [names, ...lines].map(csvLine).join('');
}

import { cellText, isNumeric, type Table } from './document.js';

const SPELLED_OUT: Readonly<Record<string, string>> = {
  '\\': String.raw`\textbackslash{}`,
  '~': String.raw`\textasciitilde{}`,
  '^': String.raw`\textasciicircum{}`,
  '<': String.raw`\textless{}`,
  '>': String.raw`\textgreater{}`,
  '|': String.raw`\textbar{}`,
  // After a row's end, these two would be read as part of the line break.
  '[': '{[}',
  '*': '{*}',
};

function escaped(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').replace(/[\\~^<>|[*&%$#_{}]/g, (mark) => SPELLED_OUT[mark] ?? `\\${mark}`);
}

function tabular(table: Table): string {
  const line = (cells: readonly string[]): string => `${cells.map(escaped).join(' & ')} \\\\`;
  return [
    String.raw`\begin{table}`,
    String.raw`\centering\small`,
    `\\caption{${escaped(table.caption)}}`,
    `\\begin{tabular}{${table.header.map((_, column) => (isNumeric(table, column) ? 'r' : 'l')).join('')}}`,
    String.raw`\toprule`,
    line(table.header),
    String.raw`\midrule`,
    ...table.rows.map((row) => line(row.map(cellText))),
    String.raw`\bottomrule`,
    String.raw`\end{tabular}`,
    String.raw`\end{table}`,
  ].join('\n');
}

export function toLatex(tables: readonly Table[]): string {
  return `% Needs \\usepackage{booktabs}.\n${tables.map(tabular).join('\n\n')}\n`;
}

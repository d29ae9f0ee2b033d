import { type Block, cellText, isNumeric, type Report, withCode } from './document.js';

function escaped(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&]/g, '\\$&');
}

function prose(text: string): string {
  return withCode(text, escaped, (code) => `\`${code}\``);
}

function markdownOf(block: Block): string[] {
  if (typeof block === 'string') return [prose(block)];
  if ('list' in block) return [block.list.map((item) => `- ${prose(item)}`).join('\n')];
  if ('chart' in block) return [];
  const { caption, header, rows } = block.table;
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const rule = header.map((_, column) => (isNumeric(block.table, column) ? '---:' : '---'));
  const cells = [header.map(escaped), rule, ...rows.map((row) => row.map((cell) => escaped(cellText(cell))))];
  return [escaped(caption), cells.map(line).join('\n')];
}

/** Everything but the charts. */
export function toMarkdown({ title, sections }: Report): string {
  const parts = sections.flatMap(({ heading, blocks }) => [`## ${escaped(heading)}`, ...blocks.flatMap(markdownOf)]);
  return `${[`# ${escaped(title)}`, ...parts].join('\n\n')}\n`;
}

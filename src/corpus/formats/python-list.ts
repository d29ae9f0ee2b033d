import { isUtf8 } from 'node:buffer';

/** Excel cuts a cell near 32,767 characters, and so a list may lack its end. */
const SHORTEST_CUT_CELL = 32_000;

const ESCAPE = /((?:\\x[\da-f]{2})+)|\\u([\da-f]{4})|\\U(000[\da-f]{5}|0010[\da-f]{4})|\\([nrt\\'"])/g;
const CONTROLS: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };

function unescaped(literal: string): string {
  return literal.replace(ESCAPE, (_, hex?: string, short?: string, long?: string, letter?: string) => {
    if (letter) return CONTROLS[letter] ?? letter;
    if (!hex) return String.fromCodePoint(Number.parseInt((short ?? long)!, 16));
    // Python 2 prints the bytes of UTF-8, and Python 3 the code points below 256.
    const bytes = Buffer.from(hex.replaceAll('\\x', ''), 'hex');
    return bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
  });
}

/** The strings of a Python list that was printed into a cell, or nothing if the cell is not one. */
export function parsePythonList(cell: string): string[] | undefined {
  if (!cell.startsWith('[')) return undefined;
  const opening = /\s*[ub]?(['"])/y;
  const following = /\s*(,|\]$|$)/y;
  const strings: string[] = [];
  const cutShort = (): string[] | undefined => (cell.length >= SHORTEST_CUT_CELL ? strings : undefined);
  let position = 1;
  while (position < cell.length) {
    opening.lastIndex = position;
    const quote = opening.exec(cell)?.[1];
    if (!quote) return undefined;
    let end = opening.lastIndex;
    while (end < cell.length && cell[end] !== quote) end += cell[end] === '\\' ? 2 : 1;
    strings.push(unescaped(cell.slice(opening.lastIndex, end)));
    if (end >= cell.length) break;
    following.lastIndex = end + 1;
    const mark = following.exec(cell)?.[1];
    if (mark === undefined) return undefined;
    if (mark === ']') return strings;
    position = following.lastIndex;
  }
  return cutShort();
}

// Makes docs/captures/*.svg from the real screens, with synthetic text only: `node .cache/bench/captures.js`.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { IBufferCell, Terminal } from '@xterm/headless';
import { escapeUTF8 } from 'entities';
import { range } from '#dist/base/collections.js';
import { packagePath } from '#dist/base/paths.js';
import { runUnderstudy } from './measure.js';
import { KEYS, PseudoTerminal } from './terminal.js';

const CELL = { width: 8.4, height: 17 };
const PADDING = 14;
const BACKGROUND = '#161b22';
const FOREGROUND = '#d6dde6';
const COLOURS = [BACKGROUND, '#ff7b72', '#7ee787', '#e3b341', '#79c0ff', '#d2a8ff', '#56d4dd', FOREGROUND];
const FONT = "'DejaVu Sans Mono', Menlo, Consolas, monospace";

interface Run {
  readonly column: number;
  readonly look: string;
  readonly fill: string;
  readonly inverse: boolean;
  text: string;
}

function runAt(cell: IBufferCell, column: number): Run {
  const fill = cell.isFgPalette() ? COLOURS[cell.getFgColor()]! : FOREGROUND;
  const inverse = Boolean(cell.isInverse());
  const look = `fill="${inverse ? BACKGROUND : fill}"${cell.isBold() ? ' font-weight="bold"' : ''}${cell.isDim() ? ' opacity=".55"' : ''}`;
  // Browsers collapse plain spaces.
  return { column, look, fill, inverse, text: cell.getChars().trim() || '\u00a0' };
}

function rowOf(emulator: Terminal, row: number): string {
  const line = emulator.buffer.active.getLine(row)!;
  const runs: Run[] = [];
  for (const column of range(emulator.cols)) {
    const [run, last] = [runAt(line.getCell(column)!, column), runs.at(-1)];
    if (last?.look === run.look && last.fill === run.fill) last.text += run.text;
    else runs.push(run);
  }
  const top = PADDING + row * CELL.height;
  const across = (cells: number): string => (cells * CELL.width).toFixed(1);
  const shapes = runs.map(({ column, look, fill, inverse, text }) => {
    const left = `x="${across(column + PADDING / CELL.width)}"`;
    const width = across([...text].length);
    const back = inverse ? `<rect ${left} y="${top}" width="${width}" height="${CELL.height}" fill="${fill}"/>` : '';
    return text.trim()
      ? `${back}<text ${left} y="${top + 13}" textLength="${width}" ${look}>${escapeUTF8(text)}</text>`
      : back;
  });
  return shapes.join('');
}

function capture(name: string, { emulator }: PseudoTerminal): void {
  const size = `width="${emulator.cols * CELL.width + 2 * PADDING}" height="${emulator.rows * CELL.height + 2 * PADDING}"`;
  const svg = [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="${FONT}" font-size="14" role="img">`,
    `<title>Understudy: ${name}</title><rect ${size} rx="8" fill="${BACKGROUND}"/>`,
    ...range(emulator.rows).map((row) => rowOf(emulator, row)),
    '</svg>\n',
  ];
  mkdirSync(packagePath('docs/captures'), { recursive: true });
  writeFileSync(packagePath('docs/captures', `${name}.svg`), svg.join('\n'));
}

const scratch = mkdtempSync(join(tmpdir(), 'understudy-captures-'));
const workspace = join(scratch, 'project', '.understudy');
for (const command of [
  'fetch starter',
  'fetch challenge',
  'augment starter --name augmented --with truncate,emoji',
  'filter augmented --name filtered',
  'train filtered --name svm --learner svm',
  'train starter --name embedding',
  'evaluate svm challenge',
  'evaluate embedding,svm challenge --name comparison',
]) {
  await runUnderstudy(workspace, ...command.split(' '));
}
const terminal = new PseudoTerminal(workspace, { columns: 100, rows: 27 });
try {
  await terminal.sees('all steps');
  await terminal.press(`${KEYS.tab}jj`, '─ filtered ─');
  capture('home', terminal);
  await terminal.press(`g${KEYS.down}448${KEYS.down.repeat(4)}bull ber`, 'bereavement');
  await terminal.press(` edu ${KEYS.enter}`, /─ Prompt 1 ─[\s\S]*448 requests/);
  capture('studio', terminal);
  await terminal.press(KEYS.escape, 'all steps');
  await terminal.press(`Gk${KEYS.enter}`, 'Macro-F1');
  capture('results', terminal);
} finally {
  await terminal.close();
  rmSync(scratch, { recursive: true });
}

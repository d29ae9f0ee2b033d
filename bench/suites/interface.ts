import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '#dist/base/collections.js';
import { formatCount } from '#dist/base/display.js';
import { Random } from '#dist/base/random.js';
import { bundledDataset } from '#dist/corpus/bundled.js';
import { DEFAULT_MODEL } from '#dist/providers/model-name.js';
import { median, residentMegabytes, runUnderstudy } from '../measure.js';
import type { BenchContext, Figure } from '../suite.js';
import { KEYS, PseudoTerminal, type TerminalSettings } from '../terminal.js';

const LARGE = 100_000;
const SMALL_MODEL = 'local:HuggingFaceTB/SmolLM2-135M-Instruct';
const PAUSE_BETWEEN_KEYS_MS = 15;
const ROWS_A_PAGE = 10;

/** A workspace with one dataset, `posts`, each made of two starter posts. */
async function workspaceOf(size: number, scratch: string): Promise<string> {
  const { members } = bundledDataset('starter');
  const random = new Random('interface');
  const lines = range(size).map((number) => {
    const { text, label } = random.pick(members);
    return JSON.stringify({ text: `${text} ${random.pick(members).text} (${number})`, label });
  });
  const [file, workspace] = [join(scratch, 'posts.jsonl'), join(scratch, String(size))];
  writeFileSync(file, lines.join('\n'));
  await runUnderstudy(workspace, 'import', file, '--name', 'posts', '--scheme', 'risk', '--synthetic');
  return workspace;
}

async function atHome<Result>(
  workspace: string,
  use: (terminal: PseudoTerminal) => Promise<Result>,
  settings?: TerminalSettings,
): Promise<Result> {
  const terminal = new PseudoTerminal(workspace, settings);
  try {
    await terminal.sees('all steps');
    return await use(terminal);
  } finally {
    await terminal.close();
  }
}

async function openPosts(terminal: PseudoTerminal): Promise<void> {
  await terminal.press(KEYS.tab + KEYS.enter, ' 1 of ');
}

/** Moves down the dataset by rows and pages. Each key is timed until the frame that shows its outcome has arrived. */
async function scroll(terminal: PseudoTerminal, keys: number, byPages = true): Promise<number[]> {
  const times: number[] = [];
  let row = 1;
  for (const press of range(keys)) {
    const paging = byPages && press % 2 === 1;
    row += paging ? ROWS_A_PAGE : 1;
    times.push(await terminal.press(paging ? KEYS.pageDown : KEYS.down, ` ${formatCount(row)} of `));
    await sleep(PAUSE_BETWEEN_KEYS_MS);
  }
  return times;
}

/** Each letter starts a new search of the whole dataset, while the last one is still going. */
async function search(terminal: PseudoTerminal, words: string): Promise<number[]> {
  await terminal.press('/', 'keep the search');
  const times: number[] = [];
  for (const [index, letter] of [...words].entries()) {
    times.push(await terminal.press(letter, `/ ${words.slice(0, index + 1)}`));
    await sleep(PAUSE_BETWEEN_KEYS_MS);
  }
  await terminal.press(KEYS.enter, (screen) => screen.includes('save view') && !screen.includes('searching'));
  return times;
}

function keyFigure(during: string, times: readonly number[]): Figure {
  const sorted = times.toSorted((one, other) => one - other);
  return {
    measure: `Key to frame, ${during}, ms`,
    value: sorted[Math.floor(sorted.length * 0.95)]!,
    detail: `95th percentile of ${times.length} keys; median ${median(times).toFixed(1)}, slowest ${sorted.at(-1)!.toFixed(1)}`,
    atMost: 50,
  };
}

async function scrollDuring(terminal: PseudoTerminal, step: string, underWay: RegExp): Promise<number[]> {
  await terminal.press(KEYS.control('r'), underWay);
  await terminal.press(KEYS.escape, 'all steps');
  await openPosts(terminal);
  const times = await scroll(terminal, 100);
  if (!terminal.lines[0]!.includes(step)) throw new Error(`${step} ended before the keys did.`);
  return times;
}

async function* startFigures(workspace: string): AsyncIterable<Figure> {
  const [frames, answers]: [number[], number[]] = [[], []];
  while (frames.length < 7) {
    const startedAt = performance.now();
    const terminal = new PseudoTerminal(workspace);
    frames.push((await terminal.sees(formatCount(LARGE))) - startedAt);
    await terminal.press('?', 'Keys: Home');
    answers.push(performance.now() - startedAt);
    await terminal.close();
  }
  yield {
    measure: 'First frame, ms',
    value: median(frames),
    detail: 'from starting the process; median of 7',
    atMost: 500,
  };
  yield {
    measure: 'First key answered, ms',
    value: median(answers),
    detail: 'a key typed at the first frame; median of 7',
  };
}

function megabytesAfterBrowsing(workspace: string): Promise<number> {
  return atHome(workspace, async (terminal) => {
    await openPosts(terminal);
    await scroll(terminal, 60);
    await search(terminal, 'tomorrow');
    return residentMegabytes(terminal.process.pid);
  });
}

export default async function* terminalInterface({ scratch, full }: BenchContext): AsyncIterable<Figure> {
  const workspace = await workspaceOf(LARGE, scratch);
  yield* startFigures(workspace);
  yield* await atHome(workspace, async (terminal) => {
    await openPosts(terminal);
    const scrolling = keyFigure(`scrolling ${formatCount(LARGE)} samples`, await scroll(terminal, 100));
    return [scrolling, keyFigure('searching them', await search(terminal, 'nobody-noticed-that-i-had-gone'))];
  });
  const onLargeScreen = async (terminal: PseudoTerminal): Promise<number[]> => {
    await openPosts(terminal);
    return scroll(terminal, 100, false);
  };
  yield keyFigure('scrolling at 200x50', await atHome(workspace, onLargeScreen, { columns: 200, rows: 50 }));

  const training = await atHome(workspace, async (terminal) => {
    await terminal.press(`${KEYS.enter}${KEYS.up}${KEYS.up}svm${KEYS.enter}`, '--learner svm');
    return scrollDuring(terminal, 'train', /: [\d,]+ of /);
  });
  yield keyFigure('while training an SVM on them', training);
  const model = full ? DEFAULT_MODEL : SMALL_MODEL;
  const generating = await atHome(workspace, async (terminal) => {
    await terminal.press(`g${KEYS.down}5000${KEYS.down}${KEYS.paste(model)}${KEYS.enter}`, '--count 5000');
    return scrollDuring(terminal, 'generate', /accepted \d/);
  });
  yield keyFigure(`while generating with ${model.split('/')[1]}`, generating);

  const [few, many] = full ? [LARGE, 10 * LARGE] : [LARGE / 10, LARGE];
  const workspaces = full
    ? [workspace, await workspaceOf(many, scratch)]
    : [await workspaceOf(few, scratch), workspace];
  const [small, large] = [await megabytesAfterBrowsing(workspaces[0]!), await megabytesAfterBrowsing(workspaces[1]!)];
  yield {
    measure: 'Memory with ten times the samples, ratio',
    value: large / small,
    detail: `${Math.round(large)} MB for ${formatCount(many)} against ${Math.round(small)} MB for ${formatCount(few)}, after scrolling and searching`,
    atMost: 1.2,
  };
}

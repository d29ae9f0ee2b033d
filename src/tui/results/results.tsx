import { type ReactNode, useState } from 'react';
import { Failure } from '../../base/errors.js';
import { unwatched } from '../../base/work.js';
import type { Evaluation } from '../../evaluate/evaluation.js';
import { Browser } from '../browser/browser.js';
import { inside, panel } from '../draw/layout.js';
import { dim, styled } from '../draw/text.js';
import { useBody, useScroll, useWorkbench } from '../shell/hooks.js';
import type { Binding } from '../shell/keys.js';
import { Screen } from '../shell/screen.js';
import { confusionLines, describeCell, largestError } from './confusion.js';
import { scoreLines, sliceLines } from './scores.js';
import { TryText } from './try-text.js';

const PAGES = ['Scores', 'Errors', 'Topics'] as const;

export function Results({ evaluation }: { readonly evaluation: Evaluation }): ReactNode {
  const workbench = useWorkbench();
  const body = useBody();
  const { name, dataset, labels, classifiers } = evaluation;
  const [pageIndex, setPageIndex] = useState(0);
  const [contestant, setContestant] = useState(0);
  const scores = classifiers[contestant]!;
  const [cell, setCell] = useState(() => largestError(scores));
  const page = PAGES[pageIndex]!;

  const { width, height } = inside(body);
  const lines =
    page === 'Scores'
      ? scoreLines(evaluation, scores, width)
      : page === 'Errors'
        ? confusionLines(scores, labels, cell, width)
        : sliceLines(scores, width);
  const scroll = useScroll(lines.length, height);

  const openCell = async (): Promise<void> => {
    if (!workbench.find(name)?.sources.includes(dataset))
      throw new Failure(`${dataset} has been removed, and its posts with it.`);
    const asked = { evaluation: name, contestant, truth: labels[cell.row]!, predicted: labels[cell.column] ?? null };
    const layer = workbench.layers.at(-1);
    const ids = await workbench.helper.call('postsInCell', { ...asked, folder: workbench.folder }, unwatched);
    const subset = { title: describeCell(labels, cell), ids: new Set(ids) };
    if (workbench.layers.at(-1) === layer) workbench.open(<Browser dataset={dataset} subset={subset} />);
  };
  const move = (keys: string, down: number, across: number): Binding => ({
    keys,
    run: () =>
      setCell({
        row: Math.max(0, Math.min(labels.length - 1, cell.row + down)),
        column: Math.max(0, Math.min(labels.length, cell.column + across)),
      }),
  });
  const turn = (by: number): void => setPageIndex((pageIndex + by + PAGES.length) % PAGES.length);
  const inMatrix = [
    { keys: 'enter', hint: 'read these posts', run: openCell },
    { ...move('up k', -1, 0), label: '←↑↓→', hint: 'cell', help: 'move in the matrix, with any arrow' },
    move('down j', 1, 0),
    move('left h', 0, -1),
    move('right l', 0, 1),
  ];
  const keys = [
    ...(page === 'Errors' ? inMatrix : []),
    {
      keys: 'tab right',
      hint: PAGES[(pageIndex + 1) % PAGES.length]!.toLowerCase(),
      help: 'next page',
      run: () => turn(1),
    },
    { keys: 'shift+tab left', help: 'previous page', run: () => turn(-1) },
    classifiers.length > 1 && {
      keys: 'c',
      hint: 'next classifier',
      run: () => setContestant((contestant + 1) % classifiers.length),
    },
    { keys: 'p', hint: 'try a text', run: () => workbench.open(<TryText />) },
    ...scroll.keys,
  ];
  const tabs = PAGES.map((each) => (each === page ? styled('inverse', ` ${each} `) : dim(` ${each} `)));
  const title = [tabs, page !== 'Scores' && ` ${scores.name}`];
  const drawn = panel({ ...body, title, footer: scroll.footer, focused: true }, lines.slice(scroll.top));
  return <Screen title={name} lines={drawn} keys={keys} />;
}

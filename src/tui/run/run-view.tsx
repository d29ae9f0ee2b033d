import { type ReactNode, useEffect, useState } from 'react';
import { formatDuration } from '../../base/display.js';
import { Confirm } from '../dialogs/questions.js';
import { charts } from '../draw/chart.js';
import { bar, inside, panel, type Size, splitDown } from '../draw/layout.js';
import { dim, type Line, styled, wrap } from '../draw/text.js';
import { commandOf } from '../home/details.js';
import { formOf, launch, viewOf } from '../navigation.js';
import { movementKeys, scrollFooter, useBody, useOnTop, useWorkbench } from '../shell/hooks.js';
import { Screen } from '../shell/screen.js';
import { stateOf } from '../shell/status.js';
import type { Task } from '../shell/task.js';
import type { Workbench } from '../shell/workbench.js';
import { gridLines, outcomesLine } from './grid.js';

const BAR_WIDTH = 16;
const MOST_PROBLEM_LINES = 5;

function progressLines(task: Task, width: number): Line[] {
  const latest = task.state === 'done' ? undefined : task.latest;
  return [
    ...(latest ? wrap([latest.share !== undefined && [bar(latest.share, BAR_WIDTH), ' '], latest.line], width, 2) : []),
    ...(task.grid ? wrap(outcomesLine(task.grid), width, 2) : []),
    ...(task.problem ? wrap(styled('warn', task.problem), width, MOST_PROBLEM_LINES) : []),
    ...(task.state === 'paused' ? [dim('What it had stored is kept, and resuming carries on from there.')] : []),
    ...(latest || task.grid ? [] : wrap(dim('$ ', commandOf(task.call)), width, 2)),
  ];
}

/** The grid or the curves. They have all the room while the step runs, and yield to its result. */
function picture(task: Task, size: Size): Line[] {
  const hasCurves = Object.keys(task.curves).length > 0;
  const printed = task.log.some(({ note }) => !note);
  if (task.grid && !printed && !(hasCurves && task.drawsCurves)) {
    const lines = gridLines(task.grid, inside(size));
    return panel({ ...size, height: lines.length + 2, title: 'Posts accepted' }, lines);
  }
  if (!hasCurves) return [];
  const [upper] = splitDown(size, task.log.length > 0 ? size.height * (printed ? 0.5 : 0.7) : size.height);
  return panel({ ...upper, title: 'Curves' }, charts(task.curves, inside(upper)));
}

function askToCancel(workbench: Workbench, task: Task): void {
  const cancel = async (): Promise<void> => {
    workbench.back();
    await task.pause();
    workbench.forget(task);
    workbench.refresh();
    const left = task.outputs.find((name) => workbench.find(name)?.state === 'unfinished');
    if (left) await workbench.ask({ step: 'remove', options: { name: left } });
    workbench.refresh();
    workbench.say(task.state === 'done' ? `${task.title} had already finished.` : `Cancelled ${task.title}.`);
  };
  const text =
    'This stops it and erases what it has stored, including any replies that were paid for. Pausing keeps them.';
  workbench.openDialog(<Confirm title={`Cancel ${task.title}?`} text={text} verb="erase it" onYes={cancel} />);
}

/** A step while it runs, and what came of it. */
export function RunView({ task }: { readonly task: Task }): ReactNode {
  const workbench = useWorkbench();
  const body = useBody();
  const onTop = useOnTop();
  const { state, call, active } = task;
  const made = state === 'done' ? workbench.find(task.outputs[0]) : undefined;
  useEffect(() => {
    if (!onTop || active) return;
    task.seen = true;
    if (state === 'failed') {
      workbench.forget(task);
      workbench.replace(formOf(call, task.problem));
    } else if (made?.kind === 'evaluation' || made?.kind === 'study') workbench.replace(viewOf(made));
  });

  const status = progressLines(task, body.width - 4);
  const [head, rest] = splitDown(body, status.length + 2);
  const drawn = picture(task, rest);
  const [, below] = splitDown(rest, drawn.length);
  const { width, height } = inside(below);
  const log = task.wrappedLog(width);
  // While it runs the log follows its end. A result is read from its start.
  const [scrolled, scrollTo] = useState<number>();
  const lastTop = Math.max(0, log.length - height);
  const firstPrinted = Math.max(
    0,
    log.findIndex(({ note }) => !note),
  );
  const top = Math.min(lastTop, scrolled ?? (active ? lastTop : firstPrinted));
  const shown = log.slice(top, top + height).map(({ line, note }) => (note ? dim(line) : line));
  const footer = scrollFooter(top, height, log.length);

  const resumable = state === 'paused' || state === 'incomplete';
  const keys = [
    state === 'done' && { keys: 'enter', hint: 'continue', run: () => workbench.back() },
    made && { keys: 'o', hint: `open ${made.name}`, run: () => workbench.replace(viewOf(made)) },
    active && { keys: 'p space', hint: state === 'pausing' ? 'stop at once' : 'pause', run: () => task.pause() },
    resumable && { keys: 'enter p space', hint: 'resume', run: () => launch(workbench, call) },
    !active && { keys: 'e', hint: 'edit options', run: () => workbench.replace(formOf(call, task.problem)) },
    state !== 'done' && { keys: 'c', hint: 'cancel', run: () => askToCancel(workbench, task) },
    active && { keys: 'esc q', hint: 'leave it running', run: () => workbench.back() },
    ...movementKeys(top, lastTop + 1, height - 1, scrollTo),
  ];
  const title = [stateOf(task, workbench), ' ', dim(formatDuration(task.seconds))];
  const lines = [
    ...panel({ ...head, title, focused: true }, status),
    ...drawn,
    ...(height > 0 ? panel({ ...below, title: active ? 'Notes' : 'Result', footer }, shown) : []),
  ];
  return <Screen title={task.title} lines={lines} keys={keys} />;
}

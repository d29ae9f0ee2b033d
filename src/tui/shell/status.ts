import { basename, dirname, join } from 'node:path';
import { dim, type Line, styled } from '../draw/text.js';
import type { Task } from './task.js';
import type { Workbench } from './workbench.js';

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';

export function spinner({ ticks }: Workbench): Line {
  return styled('accent', SPINNER[ticks % SPINNER.length]);
}

export function stateOf({ state }: Task, workbench: Workbench): Line {
  if (state === 'running' || state === 'pausing') return [spinner(workbench), ' ', state];
  if (state === 'done') return styled('good', '✓ done');
  return styled(state === 'failed' ? 'bad' : 'warn', `■ ${state}`);
}

function taskInBrief(task: Task): string {
  const share = task.latest?.share;
  return share === undefined ? task.title : `${task.title} ${Math.floor(share * 100)}%`;
}

/** For the title bar: the latest message, or else the running steps, or else the workspace. */
export function statusOf(workbench: Workbench): Line {
  const { message, tasks, folder } = workbench;
  if (message) return styled('good', message);
  const running = tasks.filter(({ active }) => active);
  if (running.length > 0) return [spinner(workbench), ' ', running.map(taskInBrief).join(', ')];
  return dim(join(basename(dirname(folder)), basename(folder)));
}

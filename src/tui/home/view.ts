import { stepsByName } from '../../steps/catalogue.js';
import type { Entry } from '../../steps/queries/overview.js';
import { titleBar } from '../draw/bars.js';
import { beside, inside, listRows, panel, type Size, splitAcross, splitDown, spread } from '../draw/layout.js';
import { bold, dim, type Line, styled, wrap } from '../draw/text.js';
import { stateOf, statusOf } from '../shell/status.js';
import type { Task } from '../shell/task.js';
import type { Workbench } from '../shell/workbench.js';
import { briefOf, commandOf, detailsOf } from './details.js';
import { type Branch, lineageOf } from './lineage.js';
import { type Suggestion, suggestionsFor } from './suggestions.js';

/** A row that the cursor can rest on. Its id outlasts changes to the rows around it. */
export interface HomeRow extends Partial<Branch> {
  readonly id: string;
  readonly task?: Task;
  readonly suggestion?: Suggestion;
}

const MOST_ROWS_ABOVE = 5;
const WELCOME = [
  bold('Nothing here yet.'),
  '\n\nUnderstudy makes synthetic training text for suicide-risk detection, and shows whether it works on real posts:\n\n',
  styled('accent', 'posts → train → score on real posts'),
  '\n\nPress ',
  styled('accent', bold('enter')),
  ' to take the next step.',
];

export function homeRows(entries: readonly Entry[], tasks: readonly Task[]): HomeRow[] {
  const underWay = (step: string): boolean => tasks.some(({ call, active }) => active && call.step === step);
  const suggestions = suggestionsFor(entries).filter(({ step }) => stepsByName.has(step) && !underWay(step));
  return [
    ...tasks.filter(({ state, seen }) => state !== 'done' || !seen).map((task) => ({ id: `task ${task.title}`, task })),
    ...suggestions.map((suggestion) => ({ id: `next ${suggestion.title}`, suggestion })),
    ...lineageOf(entries).map((branch) => ({ id: branch.entry.name, ...branch })),
  ];
}

function rowLine({ task, suggestion, entry, stem }: HomeRow, workbench: Workbench, width: number): Line {
  if (entry) return spread([dim(stem), entry.name], briefOf(entry), width);
  if (suggestion) return spread([styled('accent', '› '), suggestion.title], dim(suggestion.step), width);
  return [stateOf(task!, workbench), ' ', task!.title, '  ', dim(task!.problem ?? task!.latest?.line)];
}

function about(row: HomeRow | undefined, size: Size): Line[] {
  const { width } = inside(size);
  if (row?.entry) return panel({ ...size, title: row.entry.name, footer: row.entry.kind }, detailsOf(row.entry, width));
  if (row?.suggestion) return panel({ ...size, title: 'Why' }, wrap(row.suggestion.why, width));
  const text = row?.task && [
    row.task.problem && [styled('bad', row.task.problem), '\n\n'],
    dim('$ ', commandOf(row.task.call)),
  ];
  return panel({ ...size, title: row?.task?.title }, wrap(text, width));
}

export function homeLines(workbench: Workbench, rows: readonly HomeRow[], cursor: number, body: Size): Line[] {
  const above = rows.filter(({ entry }) => !entry).length;
  const [upper, lower] = splitDown(body, Math.min(Math.max(above, 1), MOST_ROWS_ABOVE) + 2);
  const [left, right] = splitAcross(lower, body.width * 0.53);
  const list = (size: Size, from: number, count: number): Line[] => {
    const at = cursor >= from && cursor < from + count ? cursor - from : -1;
    return listRows(count, at, inside(size), (row) => rowLine(rows[from + row]!, workbench, inside(size).width));
  };
  const stored = rows.length - above;
  const footer = stored > inside(left).height && `${stored} in all`;
  return [
    ...panel({ ...upper, title: 'Next', focused: cursor < above }, list(upper, 0, above)),
    ...beside(
      panel(
        { ...left, title: 'Workspace', footer, focused: cursor >= above },
        stored > 0 ? list(left, above, stored) : wrap(WELCOME, inside(left).width),
      ),
      about(rows[cursor], right),
    ),
  ];
}

/** Home as it first stands, but for its hints. It needs neither React nor ink. */
export function firstFrame(workbench: Workbench): Line[] {
  const { width, height } = workbench.terminal.size;
  const rows = homeRows(workbench.entries, []);
  return [titleBar('', statusOf(workbench), width), ...homeLines(workbench, rows, 0, { width, height: height - 2 })];
}

// Runs in child processes of the workbench, so that no step and no slow question holds up a key.
import { getPriority, setPriority } from 'node:os';
import { Incomplete, messageOf } from '../../base/errors.js';
import type { Work, WorkEvent } from '../../base/work.js';
import { stepsByName } from '../../steps/catalogue.js';
import { Session } from '../../steps/core/session.js';
import { isStream } from '../../steps/core/step.js';
import type { FilePreview } from '../../steps/data/preview.js';
import type { Answer, ConfusionCell } from '../../steps/queries/answers.js';
import type { ServedModel } from '../../steps/queries/models.js';

export interface StepCall {
  readonly step: string;
  readonly options: Readonly<Record<string, unknown>>;
}

/** A streaming step reports each row as it comes. Every step ends with one report of another state. */
export interface Report {
  readonly state: 'running' | 'paused' | 'done' | 'incomplete' | 'failed';
  readonly text?: string;
  readonly result?: unknown;
  readonly problem?: string;
}

type InWorkspace<Input> = Input & { readonly folder: string };

const REPORT_EVERY_MS = 80;
const MOST_ROWS = 2000;
/** Enough for keys to come first. Much more, and any other busy program would starve the step. */
const NICENESS = 5;
const stopping = new AbortController();
let opened: Session | undefined;

function sessionOf(folder: string): Session {
  opened ??= new Session(folder);
  return opened;
}

/** Passes on notes and points at once, and of the other events only the latest, a few times a second. */
function thinned(emit: Work['emit']): { emit: Work['emit']; flush(): void } {
  const waiting = new Map<string, WorkEvent>();
  let sentAt = 0;
  let timer: NodeJS.Timeout | undefined;
  const flush = (): void => {
    clearTimeout(timer);
    timer = undefined;
    for (const event of waiting.values()) emit(event);
    waiting.clear();
    sentAt = performance.now();
  };
  return {
    flush,
    emit(event): void {
      if (event.type === 'note' || event.type === 'point') {
        emit(event);
        return;
      }
      waiting.set(event.type === 'grid' ? '' : event.task, event);
      // A busy step may keep a timer waiting, so the clock is read here too.
      if (performance.now() - sentAt > REPORT_EVERY_MS) flush();
      else timer ??= setTimeout(flush, REPORT_EVERY_MS);
    },
  };
}

export async function* runStep(call: InWorkspace<StepCall>, work: Work): AsyncGenerator<Report> {
  const step = stepsByName.get(call.step)!;
  const signal = AbortSignal.any([work.signal, stopping.signal]);
  const events = thinned(work.emit);
  const { present } = await step.load();
  let ending: Report = { state: 'done' };
  try {
    const watcher = { signal, onEvent: events.emit };
    const result = await sessionOf(call.folder).execute(call.step, step, call.options, watcher);
    if (isStream(result)) {
      let rows = 0;
      for await (const row of result) {
        if (++rows <= MOST_ROWS) yield { state: 'running', text: present(row) };
        else ending = { state: 'done', text: `… and ${rows - MOST_ROWS} more, which the command prints.` };
      }
    } else ending = { state: 'done', result, text: present(result) };
  } catch (error) {
    const problem = messageOf(error);
    if (signal.aborted) ending = { state: 'paused' };
    else if (error instanceof Incomplete) ending = { state: 'incomplete', problem, text: present(error.result) };
    else ending = { state: 'failed', problem };
  }
  events.flush();
  yield ending;
}

/** For a process that does nothing else, and that nobody is waiting on between keys. */
export function runStepInBackground(call: InWorkspace<StepCall>, work: Work): AsyncGenerator<Report> {
  setPriority(Math.max(getPriority(), NICENESS));
  return runStep(call, work);
}

/** Unlike a cancelled call, this lets the caller hear when the step has let go of its run. */
export function pause(): void {
  stopping.abort();
}

export async function previewFile({ file, ...choices }: { readonly file: string }, work: Work): Promise<FilePreview> {
  return (await import('../../steps/data/preview.js')).previewFile(file, choices, work);
}

export async function listModels(baseUrl: readonly string[], work: Work): Promise<ServedModel[]> {
  return (await import('../../steps/queries/models.js')).listModels(baseUrl, work);
}

export async function* tryText(
  { folder, text }: InWorkspace<{ readonly text: string }>,
  work: Work,
): AsyncGenerator<Answer> {
  yield* (await import('../../steps/queries/answers.js')).answersTo(text, sessionOf(folder).workspace, work);
}

export async function postsInCell({ folder, ...cell }: InWorkspace<ConfusionCell>): Promise<string[]> {
  return (await import('../../steps/queries/answers.js')).postsInCell(sessionOf(folder).workspace, cell);
}

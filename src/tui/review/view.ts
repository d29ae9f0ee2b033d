import { formatCount } from '../../base/display.js';
import type { Control, Sitting } from '../../review/flow.js';
import { describeEstimate } from '../../review/spot-check.js';
import { describeQuarantined, type WorkspaceDesk } from '../../steps/review/desk.js';
import { table } from '../draw/layout.js';
import { bold, dim, graphemesOf, type Line, styled, wrap } from '../draw/text.js';
import type { Typed } from '../shell/editing.js';

const QUEUE_TITLES = { 'spot-check': 'Spot check', suspects: 'Likely errors', disputes: 'Disputes' };
const MOST_NOTE_LINES = 2;

export function postTitle(desk: WorkspaceDesk, { edit }: Sitting): string {
  const { done, total } = desk.progress;
  return `${QUEUE_TITLES[desk.review.queue]}: ${formatCount(done)} of ${formatCount(total)} done${edit ? ' (your wording)' : ''}`;
}

export function answerLines(controls: readonly Control[], width: number): Line[] {
  const rows = controls.map(({ key, name, help, ticked, enabled }) => {
    const box = ticked !== undefined && (ticked ? '[x] ' : '[ ] ');
    return { cells: enabled ? [styled('accent', bold(key)), [box, name]] : [dim(key), dim(box, name)], help };
  });
  return table(
    rows.map(({ cells }) => cells),
    width,
  ).map((line, row) => [line, '  ', dim(rows[row]!.help)]);
}

/** What may be said of the last post or this one, and the running estimate. */
export function noteLines(desk: WorkspaceDesk, { post }: Sitting, width: number): Line[] {
  const { review, last, blind } = desk;
  const opinions = blind ? last && desk.opinionsOn(last.sample) : post && desk.opinionsOn(post.id);
  const note = last?.quarantined
    ? styled('warn', describeQuarantined(last.quarantined))
    : opinions && [dim(blind ? 'Last post  ' : 'This post  '), opinions];
  const estimate = review.estimate(review.decisionsBySample());
  const style = estimate?.advice === 'continue' ? 'dim' : estimate?.advice === 'acceptable' ? 'good' : 'warn';
  const lines = [
    ...wrap(note, width - 2, MOST_NOTE_LINES),
    estimate !== null && styled(style, describeEstimate(estimate)),
  ];
  return lines.map((line) => [' ', line]);
}

/** The text being edited, scrolled to its caret. */
export function editorLines({ before, after }: Typed, width: number, height: number): Line[] {
  const next = graphemesOf(after.slice(0, 64))[0] ?? '';
  const [caret, rest] = next === '' || next === '\n' ? [' ', after] : [next, after.slice(next.length)];
  const top = Math.max(0, wrap([before, caret], width).length + 1 - height);
  return wrap([before, styled('inverse', caret), rest], width, top + height).slice(top);
}

export function definitions({ question }: Sitting): Line {
  return question?.choices.map(({ id, means }, place) => [place > 0 && '\n\n', bold(id), '\n', means]);
}

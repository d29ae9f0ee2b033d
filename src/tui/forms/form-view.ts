import { stepsByName } from '../../steps/catalogue.js';
import type { Field } from '../../steps/core/fields.js';
import { inside, panel, type Size, topRow } from '../draw/layout.js';
import { bold, dim, fit, type Line, styled, wrap } from '../draw/text.js';
import { inputLine } from '../shell/editing.js';
import { hasPicker } from './pickers.js';
import type { FormRow, FormState } from './use-form.js';
import { titleOf, wordsOf } from './values.js';

/** What stands for a field while it is not set. */
function fallbackOf(field: Field, { call }: FormState): string {
  const stated = /default: ([^)]+)\)/.exec(field.description)?.[1];
  return wordsOf(call.options[field.key] ?? field.default).join(', ') || stated || '';
}

function shownValue(field: Field, form: FormState, selected: boolean, width: number): Line {
  const words = form.values[field.key];
  if (field.type === 'boolean') return words ? styled('good', '[x] yes') : dim('[ ] no');
  const fallback = fallbackOf(field, form);
  if (selected && form.input) return inputLine(form.input, width, fallback);
  if (words) return field.secret ? '•'.repeat(8) : words.join(', ');
  if (fallback) return dim(fallback);
  return field.required ? styled('warn', 'needed') : dim(selected && hasPicker(field) ? 'enter to choose' : '–');
}

function rowLine(row: FormRow, form: FormState, selected: boolean, margin: number, width: number): Line {
  const mark = styled('accent', bold(selected ? '› ' : '  '));
  const lit = (line: Line): Line => (selected ? styled('accent', bold(line)) : line);
  if (row === 'run') return [mark, styled(selected ? 'inverse' : undefined, styled('accent', bold('[ Run ]')))];
  if (row === 'more') return [mark, selected ? lit(moreText(form)) : dim(moreText(form))];
  return [mark, lit(fit(titleOf(row), margin)), shownValue(row, form, selected, width - margin - 2)];
}

function moreText({ folded }: FormState): string {
  return folded > 0 ? `▸ ${folded} more ${folded === 1 ? 'option' : 'options'}` : '▾ more options';
}

function helpFor(row: FormRow): Line {
  if (row === 'run') return 'Does the same as the command below. Dim values are the defaults.';
  if (row === 'more') return 'Options that most runs leave alone.';
  const form = row.placeholder ?? (row.list && !hasPicker(row) && 'several, with commas');
  return [row.description, form && dim(` (${form})`)];
}

const HELP_LINES = 2;

/** The fields, above a few words on the one under the cursor. */
export function fieldsPanel(form: FormState, size: Size): Line[] {
  const { width, height } = inside(size);
  const { rows, cursor } = form;
  const help = wrap(helpFor(rows[cursor]!), width, HELP_LINES + 2);
  const room = Math.max(1, height - Math.max(HELP_LINES, help.length) - 1);
  const top = topRow(cursor, rows.length, room);
  const margin = Math.max(...rows.map((row) => (typeof row === 'string' ? 0 : titleOf(row).length))) + 2;
  const lines = Array.from({ length: room }, (_, offset) => {
    const row = rows[top + offset];
    return row && rowLine(row, form, top + offset === cursor, margin, width);
  });
  const footer = top + room < rows.length && `↓ ${rows.length - top - room} more`;
  const title = stepsByName.get(form.call.step)!.summary;
  return panel({ ...size, title, footer, focused: true }, [...lines, dim('─'.repeat(width)), ...help]);
}

const MOST_PROBLEM_LINES = 6;
const MOST_COMMAND_LINES = 3;

/** What stands under a form: the last error, and the command that does the same. That has no border, so it can be copied. */
export function formFooter({ problem, command }: FormState, width: number): Line[] {
  const error = wrap(styled('bad', problem), width - 4, MOST_PROBLEM_LINES);
  return [
    ...(problem ? panel({ width, height: error.length + 2, title: styled('bad', 'Not done') }, error) : []),
    ...wrap(command, width - 4, MOST_COMMAND_LINES).map((line, row) => [dim(row === 0 ? ' $ ' : '   '), line]),
  ];
}

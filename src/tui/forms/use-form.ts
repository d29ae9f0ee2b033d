import { useMemo, useState } from 'react';
import { UsageError } from '../../base/errors.js';
import type { Work } from '../../base/work.js';
import { stepsByName } from '../../steps/catalogue.js';
import { type Field, fieldsOf } from '../../steps/core/fields.js';
import type { FilePreview } from '../../steps/data/preview.js';
import { expandHome } from '../dialogs/file-picker.js';
import { commandOf } from '../home/details.js';
import { edit, type Typed, textOf, typed } from '../shell/editing.js';
import { useCursor, useWorkbench } from '../shell/hooks.js';
import type { Binding, Key } from '../shell/keys.js';
import type { StepCall } from '../shell/service.js';
import { hasPicker, pickerFor } from './pickers.js';
import { arrange, freeName, optionsOf, type Values, valuesOf } from './values.js';

export interface FormProps {
  readonly call: StepCall;
  /** Why the last try with these options failed. */
  readonly problem?: string;
}

export type FormRow = Field | 'more' | 'run';

export interface FormState {
  /** The step as it would run now. */
  readonly call: StepCall;
  readonly command: string;
  readonly values: Values;
  readonly rows: readonly FormRow[];
  readonly folded: number;
  readonly cursor: number;
  /** The text of the field under the cursor, if one types into it. */
  readonly input?: Typed;
  readonly problem?: string;
  readonly keys: readonly (Binding | false | undefined)[];
  readonly typing?: (key: Key) => boolean;
  set(key: string, words: readonly string[]): void;
  preview(work: Work): Promise<FilePreview | undefined>;
  /** Shows a mistake in the options in the form itself. */
  attempt(action: () => unknown): Promise<void>;
}

/** A form for any step, from its definition. */
export function useForm(
  { call: { step, options: given }, problem: earlier }: FormProps,
  run: (call: StepCall) => unknown,
): FormState {
  const workbench = useWorkbench();
  const fields = useMemo(() => fieldsOf(stepsByName.get(step)!), [step]);
  const [values, setValues] = useState(() => valuesOf(fields, given));
  const [{ common, more }] = useState(() => arrange(step, fields, values));
  const [unfolded, setUnfolded] = useState(false);
  const [problem, setProblem] = useState(earlier);
  const [draft, setDraft] = useState<{ key: string; input: Typed }>();

  const needsName = fields.some(({ key, role, required }) => key === 'name' && role === 'name' && required);
  const name = needsName ? freeName(step, values, workbench.entries) : undefined;
  const call = useMemo(
    () => ({ step, options: { ...(name && { name }), ...optionsOf(fields, values) } as Record<string, unknown> }),
    [step, fields, values, name],
  );
  const command = useMemo(() => commandOf(call), [call]);

  const rows: FormRow[] = [...common, 'run', ...(more.length > 0 ? ['more' as const] : []), ...(unfolded ? more : [])];
  const blamed = common.findIndex(({ flag }) => earlier?.startsWith(`${flag}:`));
  const missing = common.findIndex(({ key, required, positional }) => (required || positional) && !call.options[key]);
  const start = [blamed, missing, Object.keys(values).length > 0 ? common.length : 0].find((row) => row >= 0);
  const cursor = useCursor(rows.length, 8, start);
  const row = rows[cursor.index]!;
  const field = typeof row === 'object' ? row : undefined;
  const typedInto = field && field.type !== 'boolean' && !hasPicker(field);
  const text = (field && values[field.key]?.join(',')) ?? '';
  const drafted = draft?.key === field?.key && draft && textOf(draft.input) === text;
  const input = typedInto ? (drafted ? draft.input : typed(text)) : undefined;

  const set = (key: string, words: readonly string[]): void => {
    setValues((before) => ({ ...before, [key]: words.some(Boolean) ? words : undefined }));
    setProblem(undefined);
  };
  const preview = async (work: Work): Promise<FilePreview | undefined> =>
    values.file && workbench.helper.call('previewFile', { ...call.options, file: values.file[0]! }, work);
  const attempt = async (action: () => unknown): Promise<void> => {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      setProblem(error.message);
      const at = [...common, 'run', 'more', ...more].findIndex(
        (each) => typeof each === 'object' && error.message.startsWith(`${each.flag}:`),
      );
      if (at > common.length) setUnfolded(true);
      if (at >= 0) cursor.moveTo(at);
    }
  };
  const pick = (query?: string): void => {
    const situation = { workbench, step, values, preview };
    workbench.openDialog(pickerFor(field!, situation, (words) => set(field!.key, words), query));
  };
  const submit = (): Promise<void> => attempt(() => run(call));
  const next = (): void => cursor.moveTo((cursor.index + 1) % rows.length);

  const enter = (): Omit<Binding, 'keys'> => {
    if (row === 'run') return { hint: 'run', run: submit };
    if (row === 'more') return { hint: unfolded ? 'fold' : 'unfold', run: () => setUnfolded(!unfolded) };
    if (row.type === 'boolean') return { hint: 'switch', run: () => set(row.key, values[row.key] ? [] : ['true']) };
    return input ? { hint: 'next', run: next } : { hint: 'choose', run: () => attempt(pick) };
  };
  const typing = (key: Key): boolean => {
    if (!input) {
      const begins = key.text !== undefined && key.name !== 'space' && key.name !== '?';
      if (begins) void attempt(() => pick(textOf(edit(typed(), key)!)));
      return begins;
    }
    const edited = key.name === '?' && text === '' ? undefined : edit(input, key);
    if (!edited) return false;
    const before = field!.role === 'output' && edited.before.includes('/') ? expandHome(edited.before) : edited.before;
    setDraft({ key: field!.key, input: { ...edited, before } });
    set(field!.key, [before + edited.after]);
    return true;
  };
  const clearable = field && !input && values[field.key];
  const keys = [
    { keys: 'enter space', ...enter() },
    { keys: 'ctrl+r', hint: row === 'run' ? undefined : 'run', help: 'run', run: submit },
    clearable && { keys: 'backspace delete', label: 'del', hint: 'clear', run: () => set(field.key, []) },
    { keys: 'tab', help: 'next field', run: next },
    { keys: 'shift+tab', help: 'previous field', run: () => cursor.moveTo((cursor.index || rows.length) - 1) },
    ...cursor.keys,
  ];
  const state = {
    call,
    command,
    values,
    rows,
    folded: unfolded ? 0 : more.length,
    cursor: cursor.index,
    input,
    problem,
  };
  return { ...state, keys, typing: field && field.type !== 'boolean' ? typing : undefined, set, preview, attempt };
}

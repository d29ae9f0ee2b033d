import { type ReactNode, useMemo, useState } from 'react';
import { range } from '../../base/collections.js';
import type { Work } from '../../base/work.js';
import { listRows } from '../draw/layout.js';
import { dim, fit, type Line, styled, widthOf, wrap } from '../draw/text.js';
import { inputLine, textOf, typed, typingInto } from '../shell/editing.js';
import { useCursor, useLoaded, useWorkbench } from '../shell/hooks.js';
import type { Key } from '../shell/keys.js';
import { Dialog, useDialogRoom } from '../shell/screen.js';

export interface Choice {
  readonly value: string;
  /** Shown in place of the value. */
  readonly label?: string;
  readonly note?: string;
}

export interface PickerProps {
  readonly title: string;
  readonly choices: readonly Choice[];
  /** Choices that take a while to find. They join the others when they come. */
  readonly more?: (work: Work) => Promise<Choice[]>;
  readonly chosen?: readonly string[];
  readonly several?: boolean;
  /** Whether what is typed can itself be the answer. */
  readonly free?: boolean;
  readonly query?: string;
  /** Called once the picker has closed. */
  readonly onPick: (values: string[]) => unknown;
}

const MOST_NOTE_LINES = 5;

/** Those whose names start with the query come first, then those that hold it anywhere. */
function matching(choices: readonly Choice[], query: string): Choice[] {
  const wanted = query.toLowerCase();
  const rankOf = ({ value, label = value, note = '' }: Choice): number => {
    const name = label.toLowerCase();
    const tests = [
      name === wanted,
      name.startsWith(wanted),
      name.includes(wanted),
      note.toLowerCase().includes(wanted),
    ];
    return tests.indexOf(true);
  };
  return choices.filter((choice) => rankOf(choice) >= 0).sort((one, other) => rankOf(one) - rankOf(other));
}

/** A list that narrows as one types. */
export function Picker({ title, choices, more, chosen = [], several, free, query, onPick }: PickerProps): ReactNode {
  const workbench = useWorkbench();
  const room = useDialogRoom();
  const [input, setInput] = useState(typed(query));
  const [ticked, setTicked] = useState(several ? chosen : []);
  const found = useLoaded(async (work) => more?.(work), []);
  const all = useMemo(() => {
    const known = [...choices, ...(found.value ?? [])];
    const own = [...new Set([...chosen, ...ticked])].filter((value) => !known.some((each) => each.value === value));
    return [...known, ...own.map((value): Choice => ({ value }))];
  }, [choices, found.value, chosen, ticked]);
  const text = textOf(input);
  const asTyped = free && text !== '' && !all.some(({ value }) => value === text);
  const listed = [...matching(all, text), ...(asTyped ? [{ value: text, note: 'as typed' }] : [])];
  const nameWidth = Math.min(room.width - 16, Math.max(0, ...all.map(({ value, label }) => widthOf(label ?? value))));
  // Where a note is cut short in its row, the one under the cursor is also given whole.
  const cutShort = all.some(({ note }) => nameWidth + widthOf(note) + (several ? 6 : 2) > room.width);
  const longest = Math.max(0, ...all.map(({ note }) => widthOf(note)));
  const noteLines = cutShort ? Math.min(MOST_NOTE_LINES, Math.ceil(longest / (room.width - 8))) + 1 : 0;
  const height = Math.min(room.height - 2 - noteLines, Math.max(3, all.length + Number(Boolean(free))));
  const start = query ? 0 : listed.findIndex(({ value }) => value === chosen[0]);
  const cursor = useCursor(listed.length, height, start);
  const current = listed[cursor.index]?.value;

  const tick = (): void => {
    if (current === undefined) return;
    setTicked(ticked.includes(current) ? ticked.filter((value) => value !== current) : [...ticked, current]);
    setInput(typed());
    if (text) cursor.moveTo(asTyped && current === text ? all.length : all.findIndex(({ value }) => value === current));
  };
  const finish = (): unknown => {
    // With nothing ticked or typed away, Enter takes the row under the cursor, as it does in any list.
    const takesCurrent = current !== undefined && (!several || text !== '' || ticked.length + chosen.length === 0);
    if (!several && !takesCurrent) return;
    workbench.back();
    return onPick([...new Set(takesCurrent ? [...ticked, current] : ticked)]);
  };
  const type = typingInto(input, (next) => {
    setInput(next);
    cursor.moveTo(0);
  });
  const typing = (key: Key): boolean => !(several && key.name === 'space' && !(free && text)) && type(key);

  const rowAt = (row: number): Line => {
    const { value, label = value, note } = listed[row]!;
    const box = several && (ticked.includes(value) ? styled('good', '[x] ') : dim('[ ] '));
    return [box, note ? [fit(label, Math.max(nameWidth, label === text ? widthOf(text) : 0)), '  ', dim(note)] : label];
  };
  const rows = listRows(listed.length, cursor.index, { width: room.width, height }, rowAt);
  const wholeNote = wrap(listed[cursor.index]?.note, room.width, noteLines);
  const placeholder = free ? 'type to narrow the list, or type your own' : 'type to narrow the list';
  const empty = dim(more && found.loading ? 'Looking…' : free ? 'Type a value.' : 'Nothing fits.');
  return (
    <Dialog
      title={title}
      footer={found.problem ?? (more && found.loading ? 'looking for more…' : several && `${ticked.length} ticked`)}
      lines={[
        [styled('accent', '› '), inputLine(input, room.width - 2, placeholder)],
        '',
        ...range(Math.max(1, height)).map((row) => rows[row] ?? (row === 0 && empty)),
        ...range(noteLines).map((row) => (row === 0 ? dim('─'.repeat(room.width)) : wholeNote[row - 1])),
      ]}
      typing={typing}
      keys={[
        { keys: 'enter', hint: several ? 'done' : 'choose', run: finish },
        several && { keys: 'space tab', hint: 'tick', run: tick },
        ...cursor.keys,
      ]}
    />
  );
}

import { type ReactNode, useState } from 'react';
import { formatCount } from '../../base/display.js';
import { parsePairs } from '../../steps/core/pairs.js';
import type { FilePreview } from '../../steps/data/preview.js';
import { Picker } from '../dialogs/picker.js';
import { listRows, table } from '../draw/layout.js';
import { dim, type Line, styled, wrap } from '../draw/text.js';
import { useCursor, useLoaded, useWorkbench } from '../shell/hooks.js';
import { Dialog, useDialogRoom } from '../shell/screen.js';
import { type Situation, schemeOf } from './choices.js';
import { wordsOf } from './values.js';

/** What each of a file's labels will be read as. */
export function mappingLines(values: FilePreview['values'], pairs: readonly string[], width: number): Line[] {
  const mapped = parsePairs(pairs, '--map', 'last');
  const rows = values.map(({ value, rows: count, label }) => {
    const target = mapped.get(value) ?? label;
    return [
      value,
      dim(formatCount(count)),
      [dim('→ '), target ? styled('good', target) : styled('warn', 'not mapped')],
    ];
  });
  return table(rows, width);
}

interface LabelMapProps {
  readonly situation: Situation;
  readonly onChange: (pairs: string[]) => void;
}

export function LabelMap({ situation, onChange }: LabelMapProps): ReactNode {
  const workbench = useWorkbench();
  const room = useDialogRoom();
  const [pairs, setPairs] = useState(situation.values.map ?? []);
  const { value: preview, problem, loading } = useLoaded(situation.preview, []);
  const values = preview?.values ?? [];
  const cursor = useCursor(values.length, room.height);
  const from = values[cursor.index]?.value;

  const choose = (): void => {
    const { labels } = schemeOf(situation, preview?.scheme);
    const choices = labels.map(({ name, definition }) => ({ value: name, note: definition }));
    const pick = ([label]: string[]): void => {
      const next = [...parsePairs([...pairs, `${from}=${label}`], '--map', 'last')].map((pair) => pair.join('='));
      setPairs(next);
      onChange(next);
      cursor.moveTo(cursor.index + 1);
    };
    const skip = { value: 'skip', note: 'leave these rows out' };
    workbench.openDialog(
      <Picker
        title={`Read "${from}" as`}
        choices={[...choices, skip]}
        chosen={wordsOf(values[cursor.index]!.label)}
        onPick={pick}
      />,
    );
  };
  const rows = mappingLines(values, pairs, room.width);
  const why = loading ? 'Reading the file…' : (problem ?? preview?.problem ?? 'First choose a file that has labels.');
  return (
    <Dialog
      title="Map the file's labels"
      lines={
        from === undefined ? wrap(dim(why), room.width) : listRows(rows.length, cursor.index, room, (row) => rows[row])
      }
      keys={[
        from !== undefined && { keys: 'enter', hint: 'choose its label', run: choose },
        { keys: 'esc q', hint: 'done', run: () => workbench.back() },
        ...cursor.keys,
      ]}
    />
  );
}

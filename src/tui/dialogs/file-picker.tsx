import { readdir, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { type ReactNode, useState } from 'react';
import { range } from '../../base/collections.js';
import { listRows } from '../draw/layout.js';
import { dim, type Line, styled } from '../draw/text.js';
import { inputLine, textOf, typed, typingInto } from '../shell/editing.js';
import { useCursor, useLoaded, useWorkbench } from '../shell/hooks.js';
import { Dialog, useDialogRoom } from '../shell/screen.js';

interface FilePickerProps {
  readonly title: string;
  readonly start: string;
  readonly onPick: (path: string) => unknown;
}

const THIS_FOLDER = './';

export function expandHome(path: string): string {
  return path.replace(/^~(?=\/|$)/, homedir());
}

/** The names in a folder, files first. Those of folders end with a slash. */
async function namesIn(folder: string): Promise<string[]> {
  const path = expandHome(folder) || '.';
  const names = await Promise.all(
    (await readdir(path, { withFileTypes: true })).map(async (entry) => {
      const target = entry.isSymbolicLink() ? await stat(join(path, entry.name)).catch(() => entry) : entry;
      return entry.name + (target.isDirectory() ? '/' : '');
    }),
  );
  return names.sort().sort((one, other) => Number(one.endsWith('/')) - Number(other.endsWith('/')));
}

/** A path to type or paste, above what its folder holds. */
export function FilePicker({ title, start, onPick }: FilePickerProps): ReactNode {
  const workbench = useWorkbench();
  const room = useDialogRoom();
  const [input, setInput] = useState(typed(start));
  // A file that is dragged onto a terminal may come in quotes.
  const path = textOf(input).replace(/^(['"])(.*)\1 ?$/, '$2');
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const begun = path.slice(folder.length).toLowerCase();
  const listing = useLoaded(async () => ({ folder, names: await namesIn(folder) }), [folder]);
  const ready = listing.value?.folder === folder;
  const names = (ready ? [...listing.value!.names, '../', THIS_FOLDER] : [])
    .filter((name) => (begun ? name.toLowerCase().startsWith(begun) : !/^\.[^./]/.test(name)))
    .sort((one, other) => Number(folder + other === path) - Number(folder + one === path));
  const height = Math.min(12, room.height - 2);
  const cursor = useCursor(names.length, height);
  const name = names[cursor.index];

  const retype = (next: typeof input): void => {
    setInput(next);
    cursor.moveTo(0);
  };
  const complete = (): unknown => name && name !== THIS_FOLDER && retype(typed(folder + name));
  const choose = (): unknown => {
    if (name?.endsWith('/') && name !== THIS_FOLDER) return complete();
    workbench.back();
    return onPick(expandHome(name === THIS_FOLDER ? folder || '.' : name ? folder + name : path));
  };
  const rowAt = (row: number): Line =>
    names[row] === THIS_FOLDER
      ? dim('this folder itself')
      : styled(names[row]!.endsWith('/') ? 'accent' : undefined, names[row]);
  const rows = listRows(names.length, cursor.index, { width: room.width, height }, rowAt);
  const empty = !listing.loading && dim(listing.problem ? 'There is no such folder.' : 'No name starts like that.');
  return (
    <Dialog
      title={title}
      lines={[
        [styled('accent', '› '), inputLine(input, room.width - 2, 'type or paste a path, or choose below')],
        '',
        ...range(Math.max(1, height)).map((row) => rows[row] ?? (row === 0 && empty)),
      ]}
      typing={typingInto(input, retype)}
      keys={[
        { keys: 'enter', hint: 'choose', run: choose },
        { keys: 'tab', hint: 'complete', run: complete },
        ...cursor.keys,
      ]}
    />
  );
}

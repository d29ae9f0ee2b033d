import type { Key as ReadlineKey } from 'node:readline';

export interface Key {
  /** A character such as `G`, or a name such as `up`, `enter`, `space`, `shift+tab`, `ctrl+r` or `paste`. */
  readonly name: string;
  /** What it types, if anything. */
  readonly text?: string;
}

/** One thing that a screen does. The hint bar and the help page are made from these. */
export interface Binding {
  /** Names of keys, divided by spaces. */
  readonly keys: string;
  /** Stands for the keys in the hint bar, where otherwise the first does. */
  readonly label?: string;
  /** A word or two for the hint bar. */
  readonly hint?: string;
  /** A phrase for the help page, where otherwise the hint stands. */
  readonly help?: string;
  run(key: Key): unknown;
}

const RENAMED: Readonly<Record<string, string>> = { return: 'enter', escape: 'esc' };
const SHOWN: Readonly<Record<string, string>> = {
  up: '↑',
  down: '↓',
  left: '←',
  right: '→',
  pageup: 'pgup',
  pagedown: 'pgdn',
};

export function keyOf({ name = '', sequence = '', ctrl, meta, shift }: ReadlineKey): Key {
  if (/^\P{Cc}+$/u.test(sequence)) return { name: sequence === ' ' ? 'space' : sequence, text: sequence };
  const modifier = ctrl ? 'ctrl+' : meta && name !== 'escape' ? 'alt+' : shift ? 'shift+' : '';
  return { name: modifier + (RENAMED[name] ?? name) };
}

export function showKey(name: string): string {
  return SHOWN[name] ?? name.replace('ctrl+', '^');
}

export function labelOf({ keys, label }: Binding): string {
  return label ?? showKey(keys.split(' ')[0]!);
}

export function bindingFor(bindings: readonly Binding[], { name }: Key): Binding | undefined {
  return bindings.find(({ keys }) => keys.split(' ').includes(name));
}

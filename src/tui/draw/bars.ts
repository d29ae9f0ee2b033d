import { type Binding, labelOf } from '../shell/keys.js';
import { spread } from './layout.js';
import { bold, dim, fit, type Line, styled, widthOf } from './text.js';

/** The top row: where the user is, and on the right what is going on. */
export function titleBar(title: string, status: Line, width: number): Line {
  const place = [' ', styled('accent', bold('Understudy')), title && [dim(' › '), bold(title)]];
  const room = Math.max(width - widthOf(place) - 3, width >> 2);
  return spread(place, [fit(status, Math.min(widthOf(status), room)), ' '], width);
}

/** The bottom row: as many hints as fit, and always the way to the rest. */
export function hintBar(bindings: readonly Binding[], helpKey: string, width: number): Line {
  const hint = (key: string, text: string): Line => [' ', styled('accent', bold(key)), ' ', text, ' '];
  const help = hint(helpKey, 'help');
  let room = width - widthOf(help) - 1;
  const hints: Line[] = [];
  for (const binding of bindings) {
    const shown = binding.hint && hint(labelOf(binding), binding.hint);
    if (widthOf(shown) > room) continue;
    room -= widthOf(shown);
    hints.push(shown);
  }
  return spread(hints, help, width);
}

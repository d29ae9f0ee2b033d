import { type Binding, bindingFor, labelOf } from '../shell/keys.js';
import { spread } from './layout.js';
import { bold, dim, fit, type Line, styled, widthOf } from './text.js';

/** The top row: where the user is, and on the right what is going on. */
export function titleBar(title: string, status: Line, width: number): Line {
  const place = [' ', styled('accent', bold('Understudy')), title && [dim(' › '), bold(title)]];
  const room = Math.max(width - widthOf(place) - 3, width >> 2);
  return spread(place, [fit(status, Math.min(widthOf(status), room)), ' '], width);
}

/** The bottom row: as many hints as fit. The way out and the way to the rest always stand on the right. */
export function hintBar(bindings: readonly Binding[], helpKey: string, width: number): Line {
  const hint = (key: string, text: string): Line => [' ', styled('accent', bold(key)), ' ', text, ' '];
  const hinted = bindings.filter((binding) => binding.hint);
  const exit = bindingFor(hinted, { name: 'esc' }) ?? bindingFor(hinted, { name: 'q' });
  const fixed = [exit && hint(labelOf(exit), exit.hint!), helpKey && hint(helpKey, 'help')];
  let room = width - widthOf(fixed) - 1;
  const hints: Line[] = [];
  for (const binding of hinted) {
    const shown = hint(labelOf(binding), binding.hint!);
    if (binding === exit || widthOf(shown) > room) continue;
    room -= widthOf(shown);
    hints.push(shown);
  }
  return spread(hints, fixed, width);
}

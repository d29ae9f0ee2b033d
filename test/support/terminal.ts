import { onTestFinished } from 'vitest';
import { PseudoTerminal } from '../../bench/terminal.js';

export { KEYS } from '../../bench/terminal.js';

/** The built command in a pseudo-terminal, 80 by 24 unless the settings say otherwise. It ends with the test. */
export function openTerminal(workspace, settings = {}) {
  const terminal = new PseudoTerminal(workspace, settings);
  onTestFinished(() => terminal.close());
  return terminal;
}

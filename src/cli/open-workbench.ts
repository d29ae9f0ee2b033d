import { printable } from '../base/display.js';
import { codeOf, Failure, messageOf, UsageError } from '../base/errors.js';
import { openTerminalWorkbench } from '../tui/open.js';
import type { LoadScreen } from '../tui/own-screens.js';
import { EXIT } from './exit-status.js';

/** Shows the workbench, and ends the process with it. `options` may throw, as a check of them does. */
export async function openWorkbench(
  folder: string | undefined,
  load?: LoadScreen,
  options?: () => Record<string, unknown>,
): Promise<never> {
  try {
    await openTerminalWorkbench(folder, load, options?.());
  } catch (error) {
    if (!(error instanceof Failure || codeOf(error))) throw error;
    process.stderr.write(`error: ${printable(messageOf(error))}\n`);
    process.exit(error instanceof UsageError ? EXIT.usage : EXIT.failed);
  }
  process.exit(EXIT.done);
}

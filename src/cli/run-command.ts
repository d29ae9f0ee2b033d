import { printable } from '../base/display.js';
import { Incomplete, messageOf, UsageError } from '../base/errors.js';
import { Session } from '../steps/core/session.js';
import { isStream, type Step } from '../steps/core/step.js';
import { EXIT } from './exit-status.js';
import { LineWriter } from './line-writer.js';
import type { GlobalFlags } from './program.js';
import { ProgressDisplay } from './progress-display.js';

/** Runs a step for the command line, and returns the exit status. */
export async function runCommand(
  name: string,
  step: Step,
  options: Record<string, unknown>,
  { workspace, json }: GlobalFlags,
): Promise<number> {
  const signal = signalOnInterrupt();
  const session = new Session(workspace);
  const progress = new ProgressDisplay(process.stderr);
  const output = new LineWriter(process.stdout, () => progress.clear());
  const printer = async (): Promise<(row: unknown) => Promise<void> | undefined> => {
    const format = json ? JSON.stringify : (await step.load()).present;
    return (row) => {
      const text = format(row);
      return text === '' ? undefined : output.write(printable(text));
    };
  };
  try {
    const result = await session.execute(name, step, options, { signal, onEvent: (event) => progress.show(event) });
    const print = await printer();
    for await (const row of isStream(result) ? result : [result]) await print(row);
    // Ctrl-C also ends the program that fills a pipe, and that looks like the end of the input.
    if (isStream(result)) signal.throwIfAborted();
    return EXIT.done;
  } catch (error) {
    if (error instanceof Incomplete) await (await printer())(error.result);
    output.flush();
    if (signal.aborted) {
      progress.say('Interrupted. Stored work is kept: run the same command to carry on.');
      return EXIT.interrupted;
    }
    progress.say(
      process.env.UNDERSTUDY_DEBUG && error instanceof Error ? `${error.stack}` : `error: ${messageOf(error)}`,
    );
    return error instanceof UsageError ? EXIT.usage : EXIT.failed;
  } finally {
    output.flush();
    progress.clear();
    session.close();
  }
}

/** The first Ctrl-C asks the step to stop. A second one does not wait. */
function signalOnInterrupt(): AbortSignal {
  const controller = new AbortController();
  const interrupt = (): void => (controller.signal.aborted ? process.exit(EXIT.interrupted) : controller.abort());
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  // A step that waits for input would not look at the signal until more came.
  controller.signal.addEventListener('abort', () => process.stdin.destroy());
  return controller.signal;
}

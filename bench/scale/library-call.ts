/** Makes one library call in a process of its own, and prints the seconds that it took. */
import { openWorkbench } from '#dist/index.js';
import { isStream } from '#dist/steps/core/step.js';
import { timed } from '../measure.js';
import type { Call } from './interfaces.js';

const [workspace, call] = process.argv.slice(2);
const { step, options }: Call = JSON.parse(call!);
const workbench = openWorkbench(workspace);
const { seconds } = await timed(async () => {
  const result: unknown = await workbench[step](options as never);
  if (isStream(result)) for await (const _ of result);
  workbench.close();
});
console.log(seconds);

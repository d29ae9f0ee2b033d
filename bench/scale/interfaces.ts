import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { StepName } from '#dist/index.js';
import { stepsByName } from '#dist/steps/catalogue.js';
import { commandWords } from '#dist/steps/core/fields.js';
import { runNode, runUnderstudy, watchingMemory } from '../measure.js';
import { KEYS, PseudoTerminal } from '../terminal.js';

export interface Call {
  readonly step: StepName;
  readonly options: Readonly<Record<string, unknown>>;
}

export interface Cost {
  readonly seconds: number;
  readonly peakMegabytes: number;
}

const PATIENCE_MS = 1_200_000;

function byCommand(workspace: string, { step, options }: Call): Promise<Cost> {
  return runUnderstudy(workspace, ...commandWords(step, stepsByName.get(step)!, options));
}

async function byLibrary(workspace: string, call: Call): Promise<Cost> {
  const { stdout, peakMegabytes } = await runNode(
    join(import.meta.dirname, 'library-call.js'),
    workspace,
    JSON.stringify(call),
  );
  return { seconds: Number(stdout), peakMegabytes };
}

/** As a recipe of one step, from the key that starts it to the frame that says it is done. */
async function byInterface(workspace: string, { step, options }: Call): Promise<Cost> {
  const recipe = `${workspace}.yaml`;
  writeFileSync(recipe, JSON.stringify({ description: step, steps: [{ [step]: options }] }));
  const terminal = new PseudoTerminal(workspace, { patienceMs: PATIENCE_MS, columns: 160 });
  try {
    await terminal.sees('all steps');
    await terminal.press(' run', 'Run a recipe');
    await terminal.press(KEYS.enter, 'understudy run');
    await terminal.press(KEYS.paste(recipe), recipe);
    await terminal.press(KEYS.enter, `understudy run ${recipe}`);
    const running = terminal.press(KEYS.control('r'), /✓ done|╭─ ■ /);
    const { result, peakMegabytes } = await watchingMemory(terminal.process.pid, running);
    if (!terminal.screen.includes('✓ done')) throw new Error(`${step} failed:\n${terminal.screen}`);
    return { seconds: result / 1000, peakMegabytes };
  } finally {
    await terminal.close();
  }
}

export const INTERFACES = { command: byCommand, library: byLibrary, interface: byInterface };

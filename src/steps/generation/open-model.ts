import { formatCount, formatDuration } from '../../base/display.js';
import { UsageError } from '../../base/errors.js';
import type { Estimate } from '../../generate/estimate.js';
import { Model } from '../../providers/model.js';
import { formatDollars } from '../../providers/prices.js';
import type { Notebook } from '../../providers/provider.js';
import type { StepContext } from '../core/step.js';
import type { ModelOptions } from './model-options.js';

/** A dry run has no records. */
export function notebookOf({ dryRun }: ModelOptions, context: StepContext): Notebook {
  return dryRun ? { get: () => undefined, put: () => {} } : context.run.records;
}

/**
 * Opens `options.model` under the run's spend cap. `quoted` names the datasets whose text the prompts may hold: real
 * text goes to a remote model only from those that the user has allowed.
 */
export async function openModel(
  options: ModelOptions,
  quoted: readonly string[],
  context: StepContext,
): Promise<Model> {
  const model = await Model.open(options.model, options, notebookOf(options, context));
  const barred = quoted.find(
    (name) => !options.allowRemote.includes(name) && context.workspace.dataset(name).item.details.realText > 0,
  );
  if (barred !== undefined && (await model.isRemote(options.dryRun ? undefined : context))) {
    throw new UsageError(
      `"${barred}" holds real text, or text derived from it, and ${model.name} runs on another machine. ` +
        `Use a model on this machine, or add --allow-remote ${barred} if you may share that text.`,
    );
  }
  return model;
}

const PROMPTS_PRINTED = 2;

export function presentEstimate({
  model,
  requests,
  inputTokens,
  outputTokens,
  cost,
  seconds,
  prompts,
}: Estimate): string {
  const shown = prompts.slice(0, PROMPTS_PRINTED).map(({ messages, opening }, index) => {
    const turns = messages.map(({ role, content }) => `[${role}]\n${content}`);
    if (opening) turns.push(`[the reply begins]\n${opening}`);
    return `Prompt ${index + 1} of ${formatCount(requests)}\n${turns.join('\n')}\n`;
  });
  return [
    ...shown,
    `Dry run: nothing was sent to ${model}. If every reply is usable, it takes about:`,
    `  ${formatCount(requests)} requests, with ${formatCount(inputTokens)} tokens in and ${formatCount(outputTokens)} out`,
    `  cost: ${cost === null ? 'unknown (give --price IN,OUT)' : formatDollars(cost)}`,
    `  time: ${seconds === null ? 'unknown' : formatDuration(seconds)}`,
  ].join('\n');
}

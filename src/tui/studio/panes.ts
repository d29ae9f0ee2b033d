import { formatCount, formatDuration } from '../../base/display.js';
import type { Estimate } from '../../generate/estimate.js';
import { formatDollars } from '../../providers/prices.js';
import type { GenerateResult } from '../../steps/generation/generate.js';
import { dim, type Line, styled, wrap } from '../draw/text.js';
import { outcomesLine } from '../run/grid.js';
import type { Task } from '../shell/task.js';

/** One of the run's first requests, exactly as it would be sent. */
export function promptLines({ prompts }: Estimate, index: number, width: number): Line[] {
  const prompt = prompts[index % prompts.length];
  if (!prompt) return [dim('There is nothing to ask for.')];
  const turns = [
    ...prompt.messages,
    ...(prompt.opening ? [{ role: 'the reply begins', content: prompt.opening }] : []),
  ];
  return turns.flatMap(({ role, content }) => [styled('info', role), ...wrap(content.trimEnd(), width)]);
}

export function estimateLine({ requests, cost, seconds }: Estimate): string {
  const price = cost === null ? 'price unknown' : cost > 0 && formatDollars(cost);
  return [`${formatCount(requests)} requests`, seconds !== null && formatDuration(seconds), price]
    .filter(Boolean)
    .join(', ');
}

export function trialLines(task: Task, width: number): Line[] {
  const result = task.result as GenerateResult | undefined;
  if (task.problem) return wrap(styled('bad', task.problem), width);
  if (!result?.pilot) {
    const doing = task.active ? (task.latest?.line ?? 'Starting…') : task.state === 'paused' && 'Stopped.';
    return wrap([doing, task.log.map(({ text }) => dim('\n', text))], width);
  }
  const posts = result.pilot.posts.flatMap(({ label, topic, text }) => [
    '',
    ...wrap(styled('info', label ?? '', topic !== null && ` · ${topic}`), width),
    ...wrap(text, width),
  ]);
  return [...wrap(outcomesLine({ type: 'grid', ...result }), width), ...posts];
}

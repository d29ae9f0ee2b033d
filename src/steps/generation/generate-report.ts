import { sum } from '../../base/collections.js';
import { formatCount, formatTable } from '../../base/display.js';
import { OUTCOMES } from '../../generate/attempt.js';
import type { CellReport } from '../../generate/schedule.js';
import { formatDollars } from '../../providers/prices.js';
import type { GenerateResult, Pilot } from './generate.js';
import { presentEstimate } from './open-model.js';

const PILOT_POSTS_PRINTED = 20;

export function present(result: GenerateResult): string {
  const { name, model, saved, accepted, wanted, cells, cost, pilot, dryRun } = result;
  if (dryRun) return presentEstimate(dryRun);
  const spent = cost ? `, for ${formatDollars(cost)}` : '';
  const parts = [
    `${saved ? `Made ${name}` : `${name} so far`}: ${formatCount(accepted)} of ${formatCount(wanted)} posts from ${model}${spent}.`,
    outcomeTable(
      'label',
      Map.groupBy(cells, ({ label }) => label),
      result,
    ),
  ];
  const short = cells.filter((cell) => cell.accepted < cell.quota);
  if (pilot) parts.push(presentPilot(pilot));
  else if (short.length > 0) {
    const byCell = Map.groupBy(short, ({ topic, label }) => (topic ? `${topic}, ${label}` : label));
    parts.push(outcomeTable('fell short', byCell, result));
  }
  return parts.join('\n\n');
}

function outcomeTable(heading: string, rows: Map<string, CellReport[]>, { outcomes }: GenerateResult): string {
  const columns = OUTCOMES.filter((outcome) => outcome === 'accepted' || outcomes[outcome]);
  return formatTable([
    [heading, 'wanted', ...columns],
    ...[...rows].map(([name, cells]) => [
      name,
      sum(cells.map(({ quota }) => quota)),
      ...columns.map((outcome) => sum(cells.map((cell) => cell.outcomes[outcome] ?? 0))),
    ]),
  ]);
}

function presentPilot({ attempts, yield: kept, refusalRate, costPerPost, projectedCost, posts }: Pilot): string {
  const percent = (share: number): string => `${Math.round(share * 100)}%`;
  const price = costPerPost
    ? ` A kept post costs ${formatDollars(costPerPost)}, so all would cost ${formatDollars(projectedCost!)}.`
    : '';
  return [
    ...posts
      .slice(0, PILOT_POSTS_PRINTED)
      .map(({ topic, label, text }) => `[${[label, topic ?? []].flat().join(', ')}] ${text}`),
    '',
    `Pilot of ${formatCount(attempts)} attempts: ${percent(kept)} kept, ${percent(refusalRate)} refused or filtered.${price}`,
    'Run the same command without --pilot to finish. It keeps these posts.',
  ].join('\n');
}

export function shortfallMessage(
  { accepted, wanted, outcomes }: GenerateResult,
  capReached: boolean,
  problem?: string,
): string {
  const [commonest] = OUTCOMES.filter((outcome) => outcome !== 'accepted' && outcomes[outcome]).sort(
    (a, b) => outcomes[b]! - outcomes[a]!,
  );
  const remedies: Record<string, string> = {
    truncated: 'Raise --max-tokens and --attempts',
    'transport-error': `Mend the connection (${problem})`,
  };
  const reason = capReached
    ? 'the spend cap has no room for another call'
    : `the attempts ran out, mostly as ${commonest}`;
  const remedy = capReached ? 'Raise --max-cost' : (remedies[commonest ?? ''] ?? 'Raise --attempts');
  const keep = accepted > 0 ? ', or add --accept-partial to keep what there is' : '';
  return `Only ${formatCount(accepted)} of ${formatCount(wanted)} posts were accepted: ${reason}. ${remedy} and run the same command${keep}.`;
}

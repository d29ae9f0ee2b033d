import { formatTable } from '../../base/display.js';
import { everythingStored, type Stored } from '../../store/holders.js';
import type { ItemKind } from '../../store/items.js';
import type { Workspace } from '../../store/workspace.js';
import type { StepContext } from '../core/step.js';

export interface Listed {
  readonly name: string;
  /** `run` until it has published something. */
  readonly kind: ItemKind | 'run';
  readonly state: 'done' | 'running' | 'unfinished';
  readonly step: string;
  readonly started: string;
  /** These three are for datasets. */
  readonly scheme?: string;
  readonly size?: number;
  readonly origins?: Readonly<Record<string, number>>;
}

export function listed(workspace: Workspace, { name, run, item }: Stored): Listed {
  const { step, started } = run;
  if (!item)
    return { name, kind: 'run', state: workspace.runs.isRunning(run.id) ? 'running' : 'unfinished', step, started };
  const entry = { name, kind: item.kind, state: 'done' as const, step, started };
  if (item.kind !== 'dataset') return entry;
  const { scheme, size, origins } = workspace.dataset(name).item.details;
  return { ...entry, scheme: scheme.name, size, origins };
}

export function run(_: unknown, { workspace }: StepContext): Listed[] {
  return everythingStored(workspace).map((stored) => listed(workspace, stored));
}

export function present(entries: readonly Listed[]): string {
  if (entries.length === 0) return 'The workspace is empty. Start with `understudy import`, `fetch` or `generate`.';
  const rows = entries.map(({ name, kind, state, step, scheme = '', size = '', origins = {} }) => [
    name,
    state === 'done' ? kind : state,
    size,
    scheme,
    Object.keys(origins).join(', '),
    step,
  ]);
  return formatTable([['name', 'kind', 'samples', 'scheme', 'text', 'made by'], ...rows]);
}

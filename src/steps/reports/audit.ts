import type { z } from 'zod';
import { Failure, UsageError } from '../../base/errors.js';
import { type Audit, type Audited, audit } from '../../experiments/audit/audit.js';
import { describeAudit, measuresTable } from '../../report/audit.js';
import { tableText } from '../../report/document.js';
import type { StepContext } from '../core/step.js';
import { visitMembers } from '../data/reading.js';
import { auditName, type auditOptions } from './index.js';

export async function run(options: z.output<typeof auditOptions>, context: StepContext): Promise<Audit> {
  const { workspace, signal, emit } = context;
  const audited = (name: string): Audited => {
    const dataset = workspace.dataset(name);
    if (dataset.item.details.size === 0) throw new Failure(`${name} has no posts. See \`understudy show ${name}\`.`);
    return {
      name,
      scheme: dataset.scheme,
      visit: (visitor) => visitMembers(dataset, { task: `Reading ${name}` }, context, visitor),
    };
  };
  const { against, seed } = options;
  if (against) {
    const { origins, size } = workspace.dataset(against).item.details;
    if ((origins.real ?? 0) < size) {
      throw new UsageError(
        `--against takes real posts, and "${against}" holds others. Keep the real ones with \`understudy select --origin real\`.`,
      );
    }
  }
  const result = await audit(auditName(options), audited(options.dataset), against ? audited(against) : undefined, {
    signal,
    emit,
    seed,
  });
  await context.run.writeItem(result.name, 'audit', result);
  return result;
}

export function present(result: Audit): string {
  const findings = result.findings.map(({ message, action }) => `- ${message}\n  ${action}`);
  return [
    describeAudit(result),
    tableText(measuresTable(result)),
    findings.join('\n') || 'No check found anything to mend.',
    `Saved as ${result.name}. For the words and samples: understudy report ${result.name} --to audit.html`,
  ].join('\n\n');
}

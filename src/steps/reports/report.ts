import { extname } from 'node:path';
import type { z } from 'zod';
import { UsageError } from '../../base/errors.js';
import { writeAtomically } from '../../corpus/formats/write.js';
import type { Evaluation } from '../../evaluate/evaluation.js';
import type { Audit } from '../../experiments/audit/audit.js';
import type { Study } from '../../experiments/study/results.js';
import type { Analysis, TunedDetails } from '../../experiments/tune/results.js';
import { auditReport } from '../../report/audit.js';
import { toCsv } from '../../report/csv.js';
import { datasetCard } from '../../report/dataset-card.js';
import { type Report, type Table, tablesOf } from '../../report/document.js';
import { evaluationReport } from '../../report/evaluation.js';
import { toLatex } from '../../report/latex.js';
import { toMarkdown } from '../../report/markdown.js';
import { studyReport } from '../../report/study.js';
import { analysisReport, tuningReport } from '../../report/tune.js';
import type { StepContext } from '../core/step.js';
import { checkDestination } from '../data/destination.js';
import { cardFactsOf } from './card-facts.js';
import type { reportOptions } from './index.js';

export interface Reported {
  readonly name: string;
  readonly to: string;
  /** The tables that the file leaves out. */
  readonly otherTables: readonly string[];
}

async function reportOn(name: string, context: StepContext): Promise<Report> {
  const { kind, details } = context.workspace.items.get(name);
  if (kind === 'study') return studyReport(details as Study);
  if (kind === 'audit') return auditReport(details as Audit);
  if (kind === 'evaluation') return evaluationReport(details as Evaluation);
  if (kind === 'analysis') return analysisReport(details as Analysis);
  const { tuning, curves = {} } = details as Partial<TunedDetails>;
  if (tuning) return tuningReport(tuning, curves);
  if (kind === 'dataset') return datasetCard(await cardFactsOf(name, context));
  throw new UsageError(
    `"${name}" is a ${kind}. \`understudy show ${name}\` prints its card, and an evaluation of it can be reported.`,
  );
}

function chosenTable(tables: readonly Table[], name: string): Table {
  const found = tables.find((table) => table.name === name);
  if (!found)
    throw new UsageError(
      `--table: there is no "${name}". Choose from: ${tables.map((table) => table.name).join(', ')}.`,
    );
  return found;
}

export async function run(
  { name, to, table }: z.output<typeof reportOptions>,
  context: StepContext,
): Promise<Reported> {
  const format = extname(to).toLowerCase();
  const isTabular = format === '.csv' || format === '.tex';
  if (!isTabular && format !== '.html' && format !== '.md')
    throw new UsageError("--to: end the file's name with .html, .md, .tex or .csv.");
  if (table && !isTabular) throw new UsageError('--table is for .csv and .tex. A page holds every table.');
  checkDestination(to, context.workspace);
  const report = await reportOn(name, context);
  const all = tablesOf(report);
  const tables = table ? [chosenTable(all, table)] : format === '.csv' ? all.slice(0, 1) : all;
  if (isTabular) await writeAtomically(to, format === '.csv' ? toCsv(tables[0]!) : toLatex(tables));
  else
    await writeAtomically(
      to,
      format === '.md' ? toMarkdown(report) : (await import('../../report/html.js')).toHtml(report),
    );
  return { name, to, otherTables: all.filter((each) => !tables.includes(each)).map((each) => each.name) };
}

export function present({ name, to, otherTables }: Reported): string {
  return `Wrote ${name} to ${to}${otherTables.length > 0 ? `\nOther tables, for --table: ${otherTables.join(', ')}` : ''}`;
}

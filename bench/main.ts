import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Command } from 'commander';
import { messageOf } from '#dist/base/errors.js';
import type { Figure, Suite } from './suite.js';

const available = readdirSync(join(import.meta.dirname, 'suites')).map((file) => basename(file, '.js'));
const command = new Command('npm run bench --')
  .argument('[suites...]', `any of: ${available.join(', ')}`)
  .option('--data <folder>', 'the folder of real datasets')
  .option('--full', 'include the sizes that take more than a minute or two')
  .parse();
const { data, full = false } = command.opts<{ data?: string; full?: boolean }>();

function tableRow({ measure, value, detail = '', atLeast, atMost }: Figure): string {
  const target = atLeast !== undefined ? `≥ ${atLeast}` : atMost !== undefined ? `≤ ${atMost}` : '';
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const shown = Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3));
  return `| ${measure} | ${shown} | ${target && `${target}: ${met ? 'met' : '**missed**'}`} | ${detail} |`;
}

console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of command.args.length > 0 ? command.args : available) {
  if (!available.includes(name)) command.error(`There is no suite "${name}". Choose from: ${available.join(', ')}.`);
  console.log(`\n### ${name}\n\n| Measure | Value | Target | Detail |\n| --- | --- | --- | --- |`);
  const scratch = mkdtempSync(join(tmpdir(), 'understudy-bench-'));
  const context = {
    scratch,
    full,
    get data(): string {
      if (!data) throw new Error('This suite needs --data.');
      return resolve(data);
    },
  };
  try {
    const suite: Suite = (await import(`./suites/${name}.js`)).default;
    for await (const figure of suite(context)) console.log(tableRow(figure));
  } catch (error) {
    console.error(`${name} failed: ${messageOf(error)}`);
    process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

import { expect, test } from 'vitest';
import { stepGroups } from '../../src/steps/catalogue.js';
import { fieldsOf } from '../../src/steps/core/fields.js';

const INTRODUCTION = `# Commands

Made from the steps' definitions by \`npm run reference\`. Each command is also a form in the [workbench](workbench.md),
a step of a [recipe](recipes.md) and a method of the [library](library.md).

Every command takes \`--workspace FOLDER\` (default: \`UNDERSTUDY_WORKSPACE\`, or else \`.understudy\`), \`--json\` and
\`--seed\` (default 0). Results go to stdout and progress to stderr. The exit status is 0 when done, 1 when failed or
incomplete, 2 for wrong usage and 130 when interrupted. \`UNDERSTUDY_DEBUG=1\` adds a stack trace to an error.

A command that makes something is a run. Repeat it and it resumes, or does nothing if it is done. Options marked †
do not affect the result and may change between starts; any other change needs a new name.
`;

function rowOf({ flag, placeholder, list, repeated, description, choices, required, volatile, default: fallback }) {
  const value = placeholder ? ` ${placeholder}` : '';
  const several = list && !placeholder && (repeated ? 'repeatable' : 'one or more');
  const meaning = [description, choices?.join(', '), several].filter(Boolean).join('; ').replaceAll('|', '\\|');
  const usual = required ? 'required' : fallback === false ? '' : String(fallback ?? '');
  return `| \`${flag}${value}\`${volatile ? ' †' : ''} | ${meaning} | ${usual} |`;
}

function sectionOf([name, step]) {
  const rows = fieldsOf(step)
    .filter(({ key }) => key !== 'seed')
    .map(rowOf);
  const table = rows.length > 0 ? ['', '| Option | Meaning | Default |', '| --- | --- | --- |', ...rows] : [];
  return [`### ${name}`, '', `${step.summary}.`, ...table, ''].join('\n');
}

test('the command reference is current', async () => {
  const groups = Object.entries(stepGroups).flatMap(([heading, steps]) => [
    `## ${heading}\n`,
    ...Object.entries(steps).map(sectionOf),
  ]);
  await expect([INTRODUCTION, ...groups].join('\n')).toMatchFileSnapshot('../../docs/commands.md');
});

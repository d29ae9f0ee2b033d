import { readFileSync } from 'node:fs';
import { Argument, Command, Option } from 'commander';
import { packagePath } from '../base/paths.js';
import { stepGroups } from '../steps/catalogue.js';
import { type Field, fieldsOf, parseOptions, parseTyped } from '../steps/core/fields.js';
import type { Step } from '../steps/core/step.js';
import { ownScreenOf } from '../tui/own-screens.js';
import { EXIT } from './exit-status.js';

export interface GlobalFlags {
  readonly workspace?: string;
  readonly json?: boolean;
}

export function createProgram(): Command {
  const { description, version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const program = new Command('understudy')
    .description(`${description}.\nWith no command, it opens the terminal workbench.`)
    .version(version)
    .option('--workspace <folder>', 'where work is kept (default: $UNDERSTUDY_WORKSPACE or .understudy)')
    .option('--json', 'print the result as JSON')
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.done : EXIT.usage));
  for (const [heading, steps] of Object.entries(stepGroups)) {
    program.commandsGroup(`${heading}:`);
    for (const [name, step] of Object.entries(steps)) addCommand(program, name, step);
  }
  return program.helpCommand(false);
}

function hasTerminal({ json }: GlobalFlags): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY) && process.env.TERM !== 'dumb' && !json;
}

/** Runs the command that the words name. With none, it opens the workbench if there is a terminal, or else prints help. */
export async function runProgram(words: readonly string[]): Promise<void> {
  const program = createProgram();
  // An action on the program itself would turn a misspelt command into "too many arguments".
  const { operands, unknown } = program.parseOptions([...words]);
  const flags = program.opts<GlobalFlags>();
  if (operands.length + unknown.length > 0) await program.parseAsync(words, { from: 'user' });
  else if (hasTerminal(flags)) await (await import('./open-workbench.js')).openWorkbench(flags.workspace);
  else program.outputHelp();
}

function addCommand(program: Command, name: string, step: Step): void {
  const command = program.command(name).description(step.summary);
  const fields = fieldsOf(step);
  const positionals = fields.filter((field) => field.positional);
  for (const field of positionals) command.addArgument(argumentOf(field));
  for (const field of fields) if (!field.positional) command.addOption(optionOf(field));
  command.action(async () => {
    const options: Record<string, unknown> = {};
    for (const field of fields) {
      const typed = field.positional ? command.processedArgs[positionals.indexOf(field)] : command.opts()[field.key];
      const words = [typed ?? []].flat().map(String);
      if (words.length > 0) options[field.key] = parseTyped(field, words);
    }
    const flags = program.opts<GlobalFlags>();
    const screen = hasTerminal(flags) && ownScreenOf(name, options);
    if (screen) {
      const { openWorkbench } = await import('./open-workbench.js');
      await openWorkbench(flags.workspace, screen, () => parseOptions(step, options));
    }
    const { runCommand } = await import('./run-command.js');
    process.exitCode = await runCommand(name, step, options, flags);
  });
}

function helpOf({ description, choices, default: fallback, required, positional }: Field): string {
  const shownDefault = fallback === false ? '' : String(fallback ?? '');
  const notes = [
    choices?.join(', '),
    shownDefault && `default: ${shownDefault}`,
    required && !positional && 'required',
  ];
  return notes.some(Boolean) ? `${description} (${notes.filter(Boolean).join('; ')})` : description;
}

function argumentOf(field: Field): Argument {
  const name = field.flag.toLowerCase() + (field.list ? '...' : '');
  return new Argument(field.required ? `<${name}>` : `[${name}]`, helpOf(field));
}

function optionOf(field: Field): Option {
  if (field.type === 'boolean') {
    const option = new Option(field.flag, helpOf(field));
    // `--no-topics` is an option of its own, and not the negation of `--topics`.
    option.negate = false;
    return option;
  }
  const value = field.placeholder ?? field.role ?? (field.type === 'number' ? 'number' : 'value');
  const more = field.list && !field.repeated && !field.placeholder ? ',…' : '';
  return new Option(`${field.flag} <${value}${more}>`, helpOf(field)).argParser<string[]>((word, earlier = []) => [
    ...earlier,
    word,
  ]);
}

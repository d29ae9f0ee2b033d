import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { bundledNames, resourcePath } from '../../base/resources.js';
import { writeAtomically } from '../../corpus/formats/write.js';
import { loadScheme } from '../../corpus/scheme.js';
import type { Workbench } from '../shell/workbench.js';

interface PromptChoice {
  readonly prompt?: string;
  readonly scheme?: string;
}

/** The user's own file as it is, or a fresh copy of a bundled prompt in the workspace. */
async function editablePath({ prompt, scheme = 'binary' }: PromptChoice, workspace: string): Promise<string> {
  const { defaultPrompt, PROMPT_FOLDER } = await import('../../generate/prompt.js');
  const name = prompt ?? defaultPrompt(loadScheme(scheme), false).name;
  const source = resourcePath(PROMPT_FOLDER, name);
  if (!bundledNames(PROMPT_FOLDER).includes(name)) return source;
  for (let number = 1; ; number++) {
    const copy = join(workspace, 'prompts', `${name}-${number}.yaml`);
    if (existsSync(copy)) continue;
    await writeAtomically(copy, await readFile(source, 'utf8'));
    return copy;
  }
}

/** Opens the prompt in the user's editor, and returns the path of the file that was edited. */
export async function editPrompt({ terminal, folder }: Workbench, choice: PromptChoice): Promise<string> {
  const path = await editablePath(choice, folder);
  const editor = process.env.VISUAL || process.env.EDITOR || 'vi';
  // The editor may come with flags, as in `code --wait`, so a shell reads it. The path is only ever an argument.
  const [status] = await terminal.lend(() =>
    once(spawn('sh', ['-c', `${editor} "$1"`, 'sh', path], { stdio: 'inherit' }), 'close'),
  );
  if (status !== 0)
    throw new UsageError(`The editor (${editor}) did not end well. Set EDITOR to the one that you use.`);
  return path;
}

import { statSync } from 'node:fs';
import { contentDigest, digest } from '../../base/digest.js';
import type { Workspace } from '../../store/workspace.js';
import { fieldsOf } from './fields.js';
import type { Role } from './options.js';
import type { Step } from './step.js';

/** Hashes what decides a run's result, and lists the items that it reads. */
export async function identifyRun(
  name: string,
  step: Step,
  options: Record<string, unknown>,
  workspace: Workspace,
): Promise<{ key: string; inputs: string[] }> {
  const inputs = new Set<string>();
  const contentOf = async (role: Role | undefined, value: unknown): Promise<unknown> => {
    if (typeof value !== 'string') return value;
    if (role === 'dataset' || role === 'classifier' || role === 'item') {
      // A classifier may be built in, and so not in the workspace.
      const item = role === 'dataset' ? workspace.items.get(value, role) : workspace.items.find(value);
      if (item) inputs.add(value);
      return item?.hash ?? value;
    }
    if (role !== 'file' && role !== 'scheme' && role !== 'prompt') return value;
    const found = statSync(value, { throwIfNoEntry: false });
    return found?.isFile() || (role === 'file' && found?.isDirectory()) ? contentDigest(value) : value;
  };

  const parts: unknown[] = [name];
  for (const field of fieldsOf(step).sort((a, b) => (a.key < b.key ? -1 : 1))) {
    const value = options[field.key];
    if (field.volatile || value === undefined || value === false) continue;
    parts.push(field.key, await Promise.all([value].flat().map((each) => contentOf(field.role, each))));
  }
  for (const item of step.alsoReads?.(options) ?? []) parts.push(await contentOf('item', item));
  return { key: digest(parts), inputs: [...inputs] };
}

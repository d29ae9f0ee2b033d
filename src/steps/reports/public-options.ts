import { bundledNames } from '../../base/resources.js';
import type { RunSummary } from '../../store/runs.js';
import { stepsByName } from '../catalogue.js';
import { type Field, fieldsOf } from '../core/fields.js';

const BUNDLED_FOLDERS = ['topics/schemes', 'topics/patterns', 'prompts'];

/** A run's options for others to read: no addresses of servers, and each path of the user's put through `replace`. */
export function publicOptions(
  { step, options }: RunSummary,
  replace: (path: string, field: Field) => string,
): Record<string, unknown> {
  const bundled = BUNDLED_FOLDERS.flatMap(bundledNames);
  const shown = fieldsOf(stepsByName.get(step)!).filter(
    ({ key, volatile, secret }) => options[key] !== undefined && !volatile && !secret && key !== 'baseUrl',
  );
  return Object.fromEntries(
    shown.map((field) => {
      const isPath = ['file', 'scheme', 'prompt', 'output'].includes(field.role ?? '');
      const publish = (value: unknown): unknown =>
        isPath && !bundled.includes(String(value)) ? replace(String(value), field) : value;
      const value = options[field.key];
      return [field.key, Array.isArray(value) ? value.map(publish) : publish(value)];
    }),
  );
}

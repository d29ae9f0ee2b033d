import { stringify } from 'yaml';
import { stepsByName } from '../catalogue.js';
import { fieldsOf } from '../core/fields.js';
import type { Recipe } from '../recipes/recipe.js';
import type { Entry } from './overview.js';

/** Leave to send real text away is given for one workspace's data, and must not travel in a file. */
const LEFT_OUT = ['allowRemote'];

/** A recipe, as YAML, of the finished runs that made these entries. Defaults are left out. */
export function recipeOf(entries: readonly Entry[]): string {
  const runs = new Map(entries.filter(({ state }) => state === 'done').map((entry) => [entry.run, entry]));
  const steps = [...runs.values()].flatMap(({ step, options }): Recipe['steps'] => {
    const definition = stepsByName.get(step);
    if (!definition) return [];
    const set = fieldsOf(definition).filter(
      ({ key, default: fallback }) =>
        JSON.stringify(options[key]) !== JSON.stringify(fallback) && !LEFT_OUT.includes(key),
    );
    return [{ [step]: Object.fromEntries(set.map(({ key }) => [key, options[key]])) }];
  });
  return stringify({ steps } satisfies Recipe);
}

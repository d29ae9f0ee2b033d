import { join } from 'node:path';
import { digest } from '#dist/base/digest.js';
import { type Member, openWorkbench } from '#dist/index.js';

/** Each digest covers the text and label of every sample in the three parts. Figures are comparable only while it holds. */
const FROZEN = {
  'suicide-watch': { file: 'suicide-watch-9k.xlsx', scheme: 'binary', digest: '68220cec052740c4bbd4bb50' },
  'mental-health-4class': { file: 'mental-health-4class.csv', scheme: 'binary', digest: '3689a66faa1522691cfe5261' },
  cssrs500: { file: 'cssrs500.csv', scheme: 'binary', digest: '67bcaac061c03facbe3041e5' },
  sdcnl: { file: 'sdcnl-train.csv', scheme: 'binary', digest: 'bd8ce45ce6c53cac8f6b795a' },
  'mental-health-conditions': {
    file: 'mental-health-4class.csv',
    scheme: 'conditions',
    digest: '8546c6328650a5a051e80ccf',
  },
};

export type RealSetName = keyof typeof FROZEN;

export const BINARY_SETS: readonly RealSetName[] = ['suicide-watch', 'mental-health-4class', 'cssrs500', 'sdcnl'];

export interface RealSet {
  readonly name: RealSetName;
  readonly scheme: string;
  readonly train: readonly Member[];
  readonly dev: readonly Member[];
  readonly test: readonly Member[];
}

/**
 * Imports real sets from the folder `data` into a workspace, as NAME, NAME-train, NAME-dev and NAME-test, and fails if
 * a split has drifted. `mental-health-conditions` is the 4-class file with its own labels, and has a split of its own.
 */
export async function loadRealSets(data: string, workspace: string, names = BINARY_SETS): Promise<RealSet[]> {
  const workbench = openWorkbench(workspace);
  try {
    const sets: RealSet[] = [];
    for (const name of names) {
      const { file, scheme, digest: recorded } = FROZEN[name];
      await workbench.import({ file: join(data, file), name, scheme });
      await workbench.split({ dataset: name, test: 0.2, dev: 0.1, seed: 0 });
      const part = (suffix: string): Member[] => [...workbench.samples(`${name}-${suffix}`)];
      const parts = { train: part('train'), dev: part('dev'), test: part('test') };
      const found = digest(Object.values(parts).map((members) => members.map(({ text, label }) => [text, label])));
      if (found !== recorded) {
        throw new Error(`The split of ${name} has drifted: its digest is ${found}, and not ${recorded}.`);
      }
      sets.push({ name, scheme, ...parts });
    }
    return sets;
  } finally {
    workbench.close();
  }
}

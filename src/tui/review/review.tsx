import type { ReactNode } from 'react';
import type { Work } from '../../base/work.js';
import { WorkspaceDesk } from '../../steps/review/desk.js';
import type { ReviewOptions } from '../../steps/review/index.js';
import { Review } from '../../steps/review/open.js';
import { dim, styled, wrap } from '../draw/text.js';
import type { OwnScreenProps } from '../own-screens.js';
import { useBody, useLoaded, useWorkbench } from '../shell/hooks.js';
import { Screen } from '../shell/screen.js';
import { SittingScreen } from './sitting.js';

/** Draws the queue in another process, which may take a while the first time, and then opens the desk. */
export function ReviewScreen(props: OwnScreenProps): ReactNode {
  const options = props.options as ReviewOptions;
  const workbench = useWorkbench();
  const { width } = useBody();
  const open = async (work: Work): Promise<WorkspaceDesk> => {
    const review = new Review(workbench.session.workspace, options);
    if (!review.isPrepared) await workbench.ask({ step: 'review', options }, work);
    return new WorkspaceDesk(review);
  };
  const { value: desk, problem } = useLoaded(open, []);
  if (desk) return <SittingScreen desk={desk} />;
  const waiting = options.suspects ? 'Finding the likely errors…' : 'Drawing the sample…';
  const lines = wrap(problem ? styled('bad', problem) : dim(waiting), width - 2).map((line) => [' ', line]);
  return <Screen title={`Review ${options.dataset}`} lines={['', ...lines]} keys={[]} />;
}

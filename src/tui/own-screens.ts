import type { ComponentType } from 'react';
import { REVIEW_JOBS } from '../steps/review/index.js';

export interface OwnScreenProps {
  /** The step's options, checked and with their defaults. */
  readonly options: Readonly<Record<string, unknown>>;
}

export type LoadScreen = () => Promise<ComponentType<OwnScreenProps>>;

/**
 * The steps that, with some options, are a screen and not a run. The command line and the forms both ask here.
 * An option that was not given may be missing.
 * The command line loads this file for every command, so it imports screens lazily.
 */
const OWN_SCREENS: Readonly<Record<string, (options: OwnScreenProps['options']) => LoadScreen | undefined>> = {
  review: (options) =>
    REVIEW_JOBS.some((job) => options[job]) ? undefined : async () => (await import('./review/review.js')).ReviewScreen,
};

export function ownScreenOf(step: string, options: OwnScreenProps['options']): LoadScreen | undefined {
  return OWN_SCREENS[step]?.(options);
}

import type { WorkEvent } from '../base/work.js';

export type ToChild =
  | { readonly type: 'call'; readonly id: number; readonly name: string; readonly input: unknown }
  | { readonly type: 'cancel'; readonly id: number };

export type FromChild = { readonly id: number } & (
  | { readonly type: 'event'; readonly event: WorkEvent }
  | { readonly type: 'value'; readonly value: unknown }
  | { readonly type: 'end' }
  | { readonly type: 'error'; readonly name: string; readonly message: string; readonly details: object }
);

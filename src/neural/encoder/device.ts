export const DEVICES = ['cpu', 'gpu'] as const;
export type Device = (typeof DEVICES)[number];

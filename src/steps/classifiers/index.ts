export const classifierSteps = {};

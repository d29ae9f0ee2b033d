export const experimentSteps = {};

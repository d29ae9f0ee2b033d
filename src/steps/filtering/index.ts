export const filteringSteps = {};

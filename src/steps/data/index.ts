export const dataSteps = {};

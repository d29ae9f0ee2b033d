export const reviewSteps = {};

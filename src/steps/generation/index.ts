export const generationSteps = {};

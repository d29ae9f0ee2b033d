export const augmentationSteps = {};

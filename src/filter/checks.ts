/** The checks that a user may turn off. Quarantine is not among them. */
export const OPTIONAL_CHECKS = ['refusal', 'copies', 'echo', 'identifiers', 'duplicates'] as const;

/** `verdict`: a child keeps its parent's pattern verdict. `positive`: only children that the patterns match. */
export const CHILD_RULES = ['verdict', 'positive', 'none'] as const;
export type ChildRule = (typeof CHILD_RULES)[number];

import { UsageError } from '../base/errors.js';
import type { Scheme } from '../corpus/scheme.js';
import { loadPack } from '../patterns/pack.js';
import type { ChildRule } from './checks.js';
import {
  copyFilter,
  echoFilter,
  emptyFilter,
  identifierFilter,
  methodTagger,
  packFilter,
  quarantineFilter,
  refusalFilter,
} from './content-filters.js';
import { duplicateFilter } from './duplicate-filter.js';
import type { Filter, FindSample } from './filter.js';
import type { Originals } from './originals.js';
import { verdictFilter } from './verdict.js';

export interface FilterSettings {
  readonly scheme: Scheme;
  readonly children: ChildRule;
  readonly skip: readonly string[];
  /** Packs whose matches are dropped. */
  readonly drop: readonly string[];
  readonly examples: Originals;
  readonly findSample: FindSample;
}

/** The checks in order. Duplicates come last of those that drop, so that no sample gives way to one that is then dropped. */
export function standardFilters({ scheme, children, skip, drop, examples, findSample }: FilterSettings): Filter[] {
  if (children === 'positive' && !scheme.patterns) {
    throw new UsageError(`--children positive needs patterns, and the scheme ${scheme.name} names no pack.`);
  }
  return [
    quarantineFilter(),
    emptyFilter(),
    refusalFilter(),
    // A prompt holds its examples, so a copy would otherwise count as an echo.
    copyFilter(examples, findSample),
    echoFilter(),
    identifierFilter(),
    ...(drop.length > 0 ? [packFilter(drop.map(loadPack))] : []),
    ...(scheme.patterns ? [verdictFilter(loadPack(scheme.patterns), scheme.atRisk, children)] : []),
    duplicateFilter(),
    methodTagger(loadPack('method')),
  ].filter(({ name }) => !skip.includes(name));
}

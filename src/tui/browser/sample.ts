import { diffWordsWithSpace } from 'diff';
import type { Member } from '../../corpus/sample.js';
import type { Scheme } from '../../corpus/scheme.js';
import { factLines, labelStyle } from '../draw/facts.js';
import { bold, dim, type Line, styled, wrap } from '../draw/text.js';

const LONGEST_DIFF_MS = 15;

export function captionOf({ label, topic, origin, dropped }: Member, scheme: Scheme): Line {
  const parts = [topic, origin, dropped && styled('bad', `dropped: ${dropped}`)];
  return [
    styled(labelStyle(label, scheme), label ?? 'no label'),
    parts.map((part) => part !== null && [dim(' · '), part]),
  ];
}

/** The child's text with what changed marked, by brackets as well as colour. */
function changesBetween(parent: string, child: string): Line {
  const changes = diffWordsWithSpace(parent, child, { timeout: LONGEST_DIFF_MS }) ?? [
    { value: parent, removed: true, added: false },
    { value: child, removed: false, added: true },
  ];
  return changes.map(({ value, added, removed }) =>
    added ? styled('good', `{+${value}+}`) : removed ? styled('bad', `[-${value}-]`) : value,
  );
}

/** A sample's text, or its differences from its parent. */
export function textLine({ text }: Member, parent: Member | undefined): Line {
  return parent ? changesBetween(parent.text, text) : text.trimStart();
}

function describe(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  if (Array.isArray(value))
    return value.map(describe).join(value.some((each) => typeof each === 'object') ? '\n' : ', ');
  if ('role' in value && 'content' in value) return `[${value.role}] ${value.content}`;
  return Object.entries(value)
    .map(([name, each]) => `${name}: ${describe(each)}`)
    .join('\n');
}

/** Everything that is known of a sample. */
export function sampleLines(member: Member, parent: Member | undefined, width: number): Line[] {
  const { id, text, group, weight, tags, realAncestors, provenance } = member;
  const facts = factLines(
    [
      ...Object.entries(provenance).map(([name, value]) => [name, describe(value)] as const),
      ['id', id],
      ['parent', member.parent ?? ''],
      ['group', group !== id && group],
      ['weight', weight !== 1 && String(weight)],
      ['tags', tags.join(', ')],
      ['real text', realAncestors.length > 0 && `derives from ${realAncestors.length} real`],
    ],
    width,
  );
  const changes = parent ? ['', bold('Changes from its parent'), ...wrap(textLine(member, parent), width)] : [];
  return [...wrap(text, width), ...changes, '', bold('Provenance'), ...facts];
}

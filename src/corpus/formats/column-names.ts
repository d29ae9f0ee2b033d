import { cellText } from './table.js';

/** Column names that need no flag. Where a file has several, the earliest in the list wins. */
export const USUAL_NAMES = {
  text: [
    'text',
    'selftext',
    'post text',
    'post body',
    'body',
    'post',
    'posts',
    'statement',
    'tweet',
    'tweet text',
    'full text',
    'usertext',
    'content',
    'message',
    'sentence',
    'comment',
  ],
  title: ['title', 'post title'],
  label: [
    'label',
    'labels',
    'class',
    'is suicide',
    'suicide',
    'suicidal',
    'risk',
    'risk level',
    'status',
    'target',
    'category',
  ],
  group: ['author', 'author id', 'user id', 'user', 'username', 'user name', 'group'],
  split: ['split', 'partition'],
  topic: ['topic'],
} as const;

/** `suicide` and `suicidal` are also labels, and so no sign of a header. */
const HEADER_NAMES = new Set(
  Object.values(USUAL_NAMES)
    .flat()
    .filter((name) => name !== 'suicide' && name !== 'suicidal')
    .map(nameKey),
);

/** `Post_Body`, `post body` and `postBody` are one name. */
export function nameKey(name: unknown): string {
  return cellText(name)
    .toLowerCase()
    .replace(/[\s_\ufeff-]+/g, '');
}

/** How many cells are usual column names, or ones that the user gave. */
export function countNames(cells: readonly unknown[], given: readonly string[] = []): number {
  const named = given.filter((name) => !/^\d+$/.test(name)).map(nameKey);
  return cells.map(nameKey).filter((key) => HEADER_NAMES.has(key) || named.includes(key)).length;
}

/** Short enough to be a column's name or a label. Messages quote nothing else from a file. */
export function looksLikeName(text: string): boolean {
  return text.length <= 40 && !/[\n!?"]|\.$/.test(text) && text.split(/\s+/).length <= 3;
}

export type Values = Readonly<Record<string, string | undefined>>;

const SLOT = /\{\{\s*([\w-]+)\s*\}\}/;

/**
 * Text with `{{name}}` slots. A line with an empty slot is left out, and so is a heading above it that ends in a colon.
 * Values are never read as template text.
 */
export class Template {
  readonly names: readonly string[];
  /** Each line's fixed text at even places, and its slots' names at odd ones. */
  readonly #lines: string[][];

  constructor(text: string) {
    this.#lines = text.split('\n').map((line) => line.split(SLOT));
    this.names = this.#lines.flatMap(namesIn);
  }

  /** The words that are the same in every prompt. */
  get fixedText(): string {
    return this.#lines.map((parts) => parts.filter((_, place) => place % 2 === 0).join(' ')).join('\n');
  }

  fill(values: Values): string {
    const lines: string[] = [];
    for (const parts of this.#lines) {
      if (namesIn(parts).every((name) => values[name])) {
        const line = parts.map((part, place) => (place % 2 === 0 ? part : values[part])).join('');
        if (line !== '' || lines.at(-1) !== '') lines.push(line);
      } else if (lines.at(-1)?.endsWith(':')) lines.pop();
    }
    return lines.join('\n').trim();
  }
}

function namesIn(parts: readonly string[]): string[] {
  return parts.filter((_, place) => place % 2 === 1);
}

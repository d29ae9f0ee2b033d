export type Values = Readonly<Record<string, string | undefined>>;

const SLOT = /\{\{\s*([\w-]+)\s*\}\}/;

/**
 * Text with `{{name}}` slots. A line with an empty slot is left out, and so is a heading above it that ends in a colon.
 * Values are never read as template text.
 */
export class Template {
  readonly names: readonly string[];
  /** A line's fixed pieces have its slots between them. */
  readonly #lines: { pieces: string[]; names: string[] }[];

  constructor(text: string) {
    this.#lines = text.split('\n').map((line) => {
      const parts = line.split(SLOT);
      return { pieces: parts.filter((_, at) => at % 2 === 0), names: parts.filter((_, at) => at % 2 === 1) };
    });
    this.names = this.#lines.flatMap(({ names }) => names);
  }

  /** The words that are the same in every prompt. */
  get fixedText(): string {
    return this.#lines.map(({ pieces }) => pieces.join(' ')).join('\n');
  }

  fill(values: Values): string {
    const lines: string[] = [];
    for (const { pieces, names } of this.#lines) {
      if (names.every((name) => values[name])) {
        const line = names.reduce((text, name, at) => text + values[name] + pieces[at + 1], pieces[0]!);
        if (line !== '' || lines.at(-1) !== '') lines.push(line);
      } else if (lines.at(-1)?.endsWith(':')) lines.pop();
    }
    return lines.join('\n').trim();
  }
}

import { Random } from '../../base/random.js';
import type { Member } from '../../corpus/sample.js';
import { cleanText } from '../../text/clean.js';
import { tokenize } from '../../text/tokens.js';

/** A sample as the audit's measures read it. */
export interface Post {
  readonly id: string;
  readonly text: string;
  readonly label: string | null;
  readonly group: string;
  /** Null with no label. */
  readonly atRisk: boolean | null;
  /** In lower case. Numbers, handles and addresses are not among them. */
  readonly words: readonly string[];
}

export function postOf({ id, text, label, group }: Member, atRisk: readonly string[]): Post {
  const clean = cleanText(text);
  const words = tokenize(clean).flatMap(({ kind, normal }) => (kind === 'word' ? normal : []));
  return { id, text: clean, label, group, atRisk: label === null ? null : atRisk.includes(label), words };
}

/** Keeps a uniform random sample of a stream. */
export class Reservoir<Item> {
  readonly #items: Item[] = [];
  readonly #random: Random;
  #offered = 0;

  constructor(
    private readonly size: number,
    seed: number,
  ) {
    this.#random = new Random(seed, 'reservoir');
  }

  offer(item: Item): void {
    const place = this.#offered < this.size ? this.#offered : this.#random.below(this.#offered + 1);
    if (place < this.size) this.#items[place] = item;
    this.#offered++;
  }

  /** In random order, so that any start of the list is a sample too. */
  drawn(): Item[] {
    return this.#random.shuffled(this.#items);
  }
}

/** A family's members are alike on purpose, and would count as sameness. */
export function oneOfEachGroup(posts: readonly Post[]): Post[] {
  return [...new Map(posts.map((post) => [post.group, post])).values()];
}

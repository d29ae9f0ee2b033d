import { Random } from '#dist/base/random.js';
import { bundledDataset } from '#dist/corpus/bundled.js';
import { csvLine } from '#dist/corpus/formats/write.js';

const REPEATED_SHARE = 0.02;

const LONGEST_SENTENCE = 20;

/** Posts of 10 to 200 words, 50 on average: random walks over the word pairs of the starter corpus. */
function* posts(count: number, random: Random): Generator<readonly string[]> {
  const words = bundledDataset('starter').members.flatMap(({ text }) => text.split(/\s+/));
  const followers = new Map(words.map((word) => [word, [] as string[]]));
  words.forEach((word, place) => void followers.get(word)!.push(words[(place + 1) % words.length]!));
  let post: string[] = [];
  for (let row = 0; row < count; row++) {
    if (row === 0 || random.float() > REPEATED_SHARE) {
      post = [random.pick(words)];
      const length = Math.min(200, 10 - 40 * Math.log(1 - random.float()));
      while (post.length < length) post.push(random.pick(followers.get(post.at(-1)!)!));
    }
    yield post;
  }
}

export function* postsAsCsv(count: number, stream: string): Generator<string> {
  const random = new Random('scale', stream);
  yield csvLine(['text', 'label', 'author']);
  for (const post of posts(count, random))
    yield csvLine([post.join(' '), random.below(2), `${stream}${random.below(count)}`]);
}

/** An article with a sentence to each paragraph. */
export function* article(sentences: number): Generator<string> {
  for (const post of posts(sentences, new Random('scale', 'article'))) {
    yield `${post.slice(0, LONGEST_SENTENCE).join(' ').replace(/[.!?]/g, '')}.\n\n`;
  }
}

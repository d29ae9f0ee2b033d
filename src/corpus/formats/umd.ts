import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Failure } from '../../base/errors.js';
import { namedColumn } from './columns.js';
import { openTable } from './open.js';
import { cellText, type FileSettings, HEAD_ROWS, isBlank, paragraphs, type Row, type Table } from './table.js';
import { postReader } from './texts.js';

/** The UMD Reddit Suicidality Dataset, version 2: for each part, a file of users' labels and one of their posts. */
const PARTS = [
  { part: 'train', labels: 'crowd_train.csv', posts: 'shared_task_posts.csv' },
  { part: 'test', labels: 'crowd_test.csv', posts: 'shared_task_posts_test.csv' },
  { part: 'expert', labels: 'expert.csv', posts: 'expert_posts.csv' },
];

/** The annotators judged each user by these posts alone. */
const JUDGED_SUBREDDIT = 'suicidewatch';

async function judgedPostsByUser(path: string, settings: FileSettings): Promise<Map<string, string>> {
  const table = await openTable(path, settings);
  const column = (name: string): number => namedColumn(table, name, 'UMD posts');
  const [user, time, subreddit] = [column('user_id'), column('timestamp'), column('subreddit')];
  const postIn = postReader(table, [column('post_title'), column('post_body')]);
  const judged: { user: string; time: number; text: string }[] = [];
  for await (const batch of table.batches()) {
    for (const row of batch) {
      if (cellText(row.cells[subreddit]).toLowerCase() !== JUDGED_SUBREDDIT) continue;
      // A slice of the file would keep the whole chunk that it came from in memory.
      const kept = { user: cellText(row.cells[user]), time: Number(row.cells[time]), text: postIn(row) };
      judged.push(structuredClone(kept));
    }
  }
  const posts = new Map<string, string>();
  for (const post of judged.sort((first, second) => first.time - second.time)) {
    posts.set(post.user, paragraphs([posts.get(post.user) ?? '', post.text]));
  }
  return posts;
}

/** A table for each part, with a row for each user: their judged posts, oldest first. A control user has no label. */
export async function openUmdFolder(folder: string, { encoding }: FileSettings): Promise<Table[]> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const tables: Table[] = [];
  for (const { part, labels, posts } of PARTS) {
    const found = files.find((file) => basename(file) === labels);
    if (!found) continue;
    const users = await openTable(join(folder, found), { encoding });
    const [user, label] = [namedColumn(users, 'user_id', 'UMD labels'), namedColumn(users, 'label', 'UMD labels')];
    const texts = await judgedPostsByUser(join(folder, dirname(found), posts), { encoding });
    const rows: Row[] = [];
    for await (const batch of users.batches()) {
      for (const { number, cells } of batch.filter((row) => !isBlank(row))) {
        const [id, risk] = [cellText(cells[user]), cellText(cells[label])];
        rows.push({ number, cells: [id, texts.get(id), risk === 'None' ? '' : risk] });
      }
    }
    const columns = ['user_id', 'text', 'label'];
    tables.push({ ...users, part, columns, head: rows.slice(0, HEAD_ROWS), batches: () => [rows] });
  }
  if (tables.length > 0) return tables;
  throw new Failure(
    `${folder} is not an exported dataset or classifier, nor a UMD folder (one with ${PARTS.map(({ labels }) => labels).join(' or ')}). Name a file in it.`,
  );
}

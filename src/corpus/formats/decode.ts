import { createReadStream } from 'node:fs';
import { TextDecoder } from 'node:util';
import { codeOf, Failure, UsageError } from '../../base/errors.js';

const CHUNK_BYTES = 2 ** 18;

/** The text of a file, or of standard input for `-`, in pieces. Bytes that do not fit the encoding are an error. */
export async function* decodeChunks(path: string, encoding = 'utf-8'): AsyncGenerator<string> {
  const name = path === '-' ? 'The input' : path;
  const undecodable = new Failure(
    `${name} is not ${encoding} text. Name its encoding, such as --encoding windows-1252 (Excel's CSV) or --encoding utf-16 (Excel's Unicode text), or save it as UTF-8.`,
  );
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    let isFirst = true;
    for await (const bytes of path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
      const text = decoder.decode(bytes, { stream: true });
      // UTF-16 with no byte order mark is valid UTF-8, in which every other character is NUL.
      if (isFirst && text.slice(0, 4).includes('\0')) throw undecodable;
      isFirst = false;
      yield text;
    }
    yield decoder.decode();
  } catch (error) {
    const code = codeOf(error);
    if (code === 'ERR_ENCODING_INVALID_ENCODED_DATA') throw undecodable;
    if (code === 'ERR_ENCODING_NOT_SUPPORTED') {
      throw new UsageError(`--encoding: "${encoding}" is not known. Try utf-8, utf-16, utf-16be or windows-1252.`);
    }
    if (code === 'ENOENT') throw noSuchFile(path);
    if (code === 'EACCES' || code === 'EISDIR')
      throw new Failure(`Cannot read ${path}: it must be a file that you may read.`);
    throw error;
  }
}

export function noSuchFile(path: string): UsageError {
  return new UsageError(`There is no file ${path}.`);
}

export async function readText(path: string, encoding?: string): Promise<string> {
  let text = '';
  for await (const chunk of decodeChunks(path, encoding)) text += chunk;
  return text;
}

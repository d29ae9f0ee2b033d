/** `pytorch_model.bin`, as PyTorch 1.6 and later write it: an uncompressed zip of one pickle and the raw tensors. */
import { z } from 'zod';
import { type Call, unpickle } from './unpickle.js';

const DTYPES: Readonly<Record<string, [dtype: string, bytes: number]>> = {
  'torch FloatStorage': ['F32', 4],
  'torch HalfStorage': ['F16', 2],
  'torch BFloat16Storage': ['BF16', 2],
};
const DIRECTORY_END = Buffer.from('PK\x05\x06', 'latin1');
const LONGEST_DIRECTORY_END = 2 ** 16;

const count = z.int().nonnegative();
/** The arguments of `_rebuild_tensor_v2`: the storage, the offset into it, the shape and the strides. */
const tensorSchema = z.tuple(
  [
    z.tuple([z.literal('storage'), z.object({ global: z.string() }), z.string()], z.unknown()),
    count,
    z.array(count),
    z.array(count),
  ],
  z.unknown(),
);

export interface TensorPlace {
  readonly name: string;
  readonly shape: readonly number[];
  readonly dtype: string;
  readonly start: number;
}

type Read = (start: number, length: number) => Buffer;

/** Where each tensor of floats lies in a file of `size` bytes. It throws on anything that it does not expect. */
export function torchTensors(read: Read, size: number): TensorPlace[] {
  const entries = zipEntries(read, size);
  const pickle = entries.get('data.pkl')!;
  const { items } = unpickle(read(pickle.start, pickle.length)) as Call;
  return [...items].flatMap(([name, tensor]) => {
    const [[, kind, key], offset, shape, strides] = tensorSchema.parse((tensor as Call).given);
    if (!(kind.global in DTYPES)) return [];
    const [dtype, bytes] = DTYPES[kind.global]!;
    const numbers = shape.reduceRight((stride, length, axis) => {
      if (length > 1 && strides[axis] !== stride) throw new Error('a transposed tensor');
      return stride * length;
    }, 1);
    const storage = entries.get(`data/${key}`)!;
    if ((offset + numbers) * bytes > storage.length) throw new Error('a tensor beyond its storage');
    return { name: String(name), shape, dtype, start: storage.start + offset * bytes };
  });
}

/** By their paths below the archive's one folder. The numbers are field offsets in the zip format's headers. */
function zipEntries(read: Read, size: number): Map<string, { start: number; length: number }> {
  const tail = read(Math.max(0, size - LONGEST_DIRECTORY_END), Math.min(size, LONGEST_DIRECTORY_END));
  const end = tail.lastIndexOf(DIRECTORY_END);
  if (end === -1) throw new Error('no zip directory');
  const directory = read(tail.readUInt32LE(end + 16), tail.readUInt32LE(end + 12));
  const entries = new Map<string, { start: number; length: number }>();
  for (let at = 0; at < directory.length;) {
    if (directory.readUInt16LE(at + 10) !== 0) throw new Error('a compressed entry');
    const nameEnd = at + 46 + directory.readUInt16LE(at + 28);
    const headerStart = directory.readUInt32LE(at + 42);
    const header = read(headerStart, 30);
    entries.set(directory.toString('utf8', at + 46, nameEnd).replace(/^[^/]*\//, ''), {
      start: headerStart + header.length + header.readUInt16LE(26) + header.readUInt16LE(28),
      length: directory.readUInt32LE(at + 24),
    });
    at = nameEnd + directory.readUInt16LE(at + 30) + directory.readUInt16LE(at + 32);
  }
  return entries;
}

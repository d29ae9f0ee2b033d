import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { Failure } from '../base/errors.js';
import { type ModelFiles, TORCH_FILE, weightFiles } from './hub.js';
import { torchTensors } from './torch-file.js';

const LARGEST_HEADER_BYTES = 1e8;
const NUMBERS_A_PIECE = 2 ** 16;
const BYTES_PER_NUMBER: Readonly<Record<string, number>> = { F32: 4, F16: 2, BF16: 2 };

/** A tensor that is read only when it is needed, so that a model never has to fit in memory as floats. */
export interface Weight {
  /** Says where the numbers come from: cached graphs are keyed by it. */
  readonly name: string;
  readonly shape: readonly number[];
  /** A fresh copy, which the caller may change. */
  read(): Float32Array;
  /** The same numbers, a few rows at a time, each piece in the memory of the last. See `piecesOf`. */
  pieces?(): Iterable<Float32Array>;
}

const count = z.int().nonnegative();
const entriesSchema = z.record(
  z.string(),
  z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) }),
);

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

/** For one pass over a large weight: fresh memory for all of it would cost more than the reading does. */
export function piecesOf(weight: Weight): Iterable<Float32Array> {
  return weight.pieces?.() ?? [weight.read()];
}

/** The tensors of one or more safetensors files, by name. */
export class Weights extends Map<string, Weight> {
  readonly #source: string;

  constructor(source: string, paths: readonly string[]) {
    super(paths.flatMap(listWeights).map((weight) => [weight.name, weight]));
    this.#source = source;
  }

  static of(model: ModelFiles): Weights {
    return new Weights(
      model.name,
      weightFiles(model).map((file) => join(model.folder, file)),
    );
  }

  need(name: string, shape?: readonly number[]): Weight {
    const weight = this.get(name);
    if (weight && (!shape || String(shape) === String(weight.shape))) return weight;
    const wanted = `"${name}"${weight ? ` of shape ${shape?.join(' × ')}` : ''}`;
    throw new Failure(`The weights of ${this.#source} have no ${wanted}. Check that they belong with its config.json.`);
  }
}

/** Joins weights along their first axis, so that several projections of one input become one product. */
export function stack(parts: readonly Weight[]): Weight {
  const shape = [parts.reduce((rows, part) => rows + part.shape[0]!, 0), ...parts[0]!.shape.slice(1)];
  const read = (): Float32Array => {
    const joined = new Float32Array(sizeOf(shape));
    let offset = 0;
    for (const part of parts) {
      joined.set(part.read(), offset);
      offset += sizeOf(part.shape);
    }
    return joined;
  };
  function* pieces(): Generator<Float32Array> {
    for (const part of parts) yield* piecesOf(part);
  }
  return { name: parts.map(({ name }) => name).join('+'), shape, read, pieces };
}

/** Writes 32-bit floats, marked so that transformers loads them. */
export async function writeSafetensors(path: string, weights: readonly Weight[]): Promise<void> {
  const entries: Record<string, unknown> = { __metadata__: { format: 'pt' } };
  let end = 0;
  for (const { name, shape } of weights) {
    const start = end;
    end += sizeOf(shape) * Float32Array.BYTES_PER_ELEMENT;
    entries[name] = { dtype: 'F32', shape, data_offsets: [start, end] };
  }
  const json = Buffer.from(JSON.stringify(entries));
  const header = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, ' ');
  header.writeBigUInt64LE(BigInt(header.length - 8));
  header.set(json, 8);
  function* chunks(): Generator<Uint8Array> {
    yield header;
    for (const weight of weights) yield bytesOf(weight.read());
  }
  await writeFile(path, chunks());
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

function damaged(path: string): Failure {
  return new Failure(`${path} is cut short or is not a safetensors file. Copy or download it again.`);
}

function readInto<View extends ArrayBufferView>(target: View, path: string, start: number): View {
  const bytes = bytesOf(target);
  const { length } = bytes;
  const file = openSync(path, 'r');
  try {
    for (let done = 0; done < length;) {
      const got = readSync(file, bytes, done, Math.min(length - done, 2 ** 30), start + done);
      if (got === 0) throw damaged(path);
      done += got;
    }
  } finally {
    closeSync(file);
  }
  return target;
}

function listTorchWeights(path: string): Weight[] {
  const { size } = statSync(path);
  const read = (start: number, length: number): Buffer => readInto(Buffer.alloc(Math.min(length, size)), path, start);
  try {
    return torchTensors(read, size).map(({ name, shape, dtype, start }) =>
      storedWeight(name, shape, dtype, path, start),
    );
  } catch (cause) {
    throw new Failure(
      `${path} is damaged, or is not a plain PyTorch 1.6 file of under 4 GB. Save it as safetensors with save_pretrained.`,
      { cause },
    );
  }
}

function listWeights(path: string): Weight[] {
  if (path.endsWith(TORCH_FILE)) return listTorchWeights(path);
  const headerBytes = Number(readInto(Buffer.alloc(8), path, 0).readBigUInt64LE());
  if (headerBytes > LARGEST_HEADER_BYTES) throw damaged(path);
  let entries: z.output<typeof entriesSchema>;
  try {
    const { __metadata__, ...tensors } = JSON.parse(readInto(Buffer.alloc(headerBytes), path, 8).toString());
    entries = entriesSchema.parse(tensors);
  } catch {
    throw damaged(path);
  }
  const dataStart = 8 + headerBytes;
  const dataBytes = statSync(path).size - dataStart;
  return Object.entries(entries).map(([name, { dtype, shape, data_offsets: offsets }]) => {
    const [start, end] = offsets;
    const width = BYTES_PER_NUMBER[dtype];
    if (end > dataBytes || (width && end - start !== width * sizeOf(shape))) throw damaged(path);
    return storedWeight(name, shape, dtype, path, dataStart + start);
  });
}

function storedWeight(name: string, shape: readonly number[], dtype: string, path: string, start: number): Weight {
  const size = sizeOf(shape);

  function* inPiecesOf(pieceSize: number): Generator<Float32Array> {
    const width = BYTES_PER_NUMBER[dtype];
    if (!width) throw new Failure(`${path} holds ${dtype} weights. Use a copy in float32, float16 or bfloat16.`);
    const floats = new Float32Array(pieceSize);
    const halves = new Uint16Array(dtype === 'F32' ? 0 : pieceSize);
    const widen = dtype === 'BF16' ? widenBrainFloats : widenHalfFloats;
    for (let first = 0; first < size; first += pieceSize) {
      const piece = floats.subarray(0, size - first);
      if (dtype === 'F32') readInto(piece, path, start + first * width);
      else widen(readInto(halves.subarray(0, piece.length), path, start + first * width), piece);
      yield piece;
    }
  }

  const rowSize = sizeOf(shape.slice(1));
  return {
    name,
    shape,
    read: () => [...inPiecesOf(size)][0] ?? new Float32Array(0),
    pieces: () => inPiecesOf(Math.ceil(NUMBERS_A_PIECE / rowSize) * rowSize),
  };
}

function widenBrainFloats(halves: Uint16Array, floats: Float32Array): void {
  const words = new Uint32Array(floats.buffer);
  for (let index = 0; index < halves.length; index++) words[index] = halves[index]! << 16;
}

function widenHalfFloats({ buffer, length }: Uint16Array, floats: Float32Array): void {
  floats.set(new Float16Array(buffer, 0, length));
}

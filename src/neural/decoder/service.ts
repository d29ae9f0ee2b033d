// Runs in a child process, which holds one model.
import { z } from 'zod';
import type { Work } from '../../base/work.js';
import { type ModelFiles, readModelJson } from '../hub.js';
import { openT5 } from '../t5/t5.js';
import { openLlama } from './llama.js';
import { type Reply, type Request, Writer } from './writer.js';

let writer: Promise<Writer> | undefined;

async function openWriter(model: ModelFiles, work: Work): Promise<Writer> {
  const type = readModelJson(model, 'config.json', z.object({ model_type: z.string() })).model_type;
  return new Writer(await (type === 't5' ? openT5 : openLlama)(model, 'int8-blocks', work), model);
}

export async function reply({ model, request }: { model: ModelFiles; request: Request }, work: Work): Promise<Reply> {
  writer ??= openWriter(model, work);
  return (await writer).reply(request, work.signal);
}

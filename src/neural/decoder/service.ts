// Runs in a child process, which holds one model.
import type { Work } from '../../base/work.js';
import { type ModelFiles, modelType } from '../hub.js';
import type { Precision } from '../linear.js';
import { openT5 } from '../t5/t5.js';
import type { LanguageModel } from './engine.js';
import { openLlama } from './llama.js';
import { type Reply, type Request, Writer } from './writer.js';

let writer: Promise<Writer> | undefined;

export function openLanguageModel(
  model: ModelFiles,
  work: Work,
  precision: Precision = 'int8-rotated',
): Promise<LanguageModel> {
  return (modelType(model) === 't5' ? openT5 : openLlama)(model, precision, work);
}

export async function reply({ model, request }: { model: ModelFiles; request: Request }, work: Work): Promise<Reply> {
  writer ??= openLanguageModel(model, work).then((opened) => new Writer(opened, model));
  return (await writer).reply(request, work.signal);
}

/** Makes the tokenizer.json that transformers would, for a model that has none. */

type Json = Readonly<Record<string, unknown>>;

const SPECIAL_TOKENS = ['[PAD]', '[CLS]', '[SEP]', '[UNK]', '[MASK]'];
/** Field numbers in SentencePiece's protocol buffer. */
const MODEL = { pieces: 1, normaliser: 3 };
const PIECE = { text: 1, score: 2 };
const NORMALISER = { characterMap: 2 };

/** From `vocab.txt`, which is all that many fine-tuned BERTs have. */
export function bertTokenizer(file: Buffer, settings: Json): Json {
  const { tokenizer_class = 'BertTokenizer', do_lower_case = true, strip_accents = null } = settings;
  if (!/^(Distil)?BertTokenizer/.test(String(tokenizer_class))) throw new Error(`it is a ${tokenizer_class}`);
  const tokens = file
    .toString()
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
  if (!SPECIAL_TOKENS.every((token) => tokens.includes(token))) throw new Error("it lacks BERT's special tokens");
  return {
    ...framing(tokens),
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: settings.tokenize_chinese_chars ?? true,
      strip_accents,
      lowercase: do_lower_case,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    decoder: { type: 'WordPiece', prefix: '##', cleanup: true },
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      max_input_chars_per_word: 100,
      vocab: Object.fromEntries(tokens.map((token, id) => [token, id])),
    },
  };
}

/** From `spm.model`, which is all that DeBERTa has. */
export function debertaTokenizer(model: Buffer, settings: Json): Json {
  if (settings.split_by_punct) throw new Error('split_by_punct is not supported');
  const fields = fieldsOf(model);
  const vocab = fields.get(MODEL.pieces)!.map((piece): [string, number] => {
    const parts = fieldsOf(piece);
    return [parts.get(PIECE.text)![0]!.toString(), parts.get(PIECE.score)?.[0]?.readFloatLE() ?? 0];
  });
  const tokens = vocab.map(([text]) => text);
  tokens.push(...SPECIAL_TOKENS.filter((token) => !tokens.includes(token)));
  const characterMap = fieldsOf(fields.get(MODEL.normaliser)![0]!).get(NORMALISER.characterMap)?.[0];
  const normalizers = [
    settings.do_lower_case && { type: 'Lowercase' },
    { type: 'Strip', strip_left: true, strip_right: true },
    characterMap?.length && { type: 'Precompiled', precompiled_charsmap: characterMap.toString('base64') },
    { type: 'Replace', pattern: { Regex: ' {2,}' }, content: ' ' },
  ];
  const metaspace = { type: 'Metaspace', replacement: '▁', prepend_scheme: 'always', split: true };
  return {
    ...framing(tokens),
    normalizer: { type: 'Sequence', normalizers: normalizers.filter(Boolean) },
    pre_tokenizer: metaspace,
    decoder: metaspace,
    model: { type: 'Unigram', unk_id: tokens.indexOf('[UNK]'), vocab, byte_fallback: false },
  };
}

/** The special tokens, and their places around a text. */
function framing(tokens: readonly string[]): Json {
  const numbered = (token: string): [string, number] => [token, tokens.indexOf(token)];
  const matching = { special: true, normalized: false, single_word: false, lstrip: false, rstrip: false };
  return {
    version: '1.0',
    added_tokens: SPECIAL_TOKENS.map((content) => ({ id: tokens.indexOf(content), content, ...matching })),
    post_processor: { type: 'BertProcessing', cls: numbered('[CLS]'), sep: numbered('[SEP]') },
  };
}

/** The bytes of each field of a message, by its number. Whole numbers are skipped. */
function fieldsOf(message: Buffer): Map<number, Buffer[]> {
  const fields = new Map<number, Buffer[]>();
  let at = 0;
  const varint = (): number => {
    const byte = message.readUInt8(at++);
    return byte < 128 ? byte : byte - 128 + 128 * varint();
  };
  while (at < message.length) {
    const tag = varint();
    const [number, wireType] = [tag >> 3, tag & 7];
    const length = wireType === 5 ? 4 : varint();
    if (wireType === 0) continue;
    fields.getOrInsertComputed(number, () => []).push(message.subarray(at, at + length));
    at += length;
  }
  return fields;
}

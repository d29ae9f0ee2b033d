/** Where each family keeps its weights, and the little else that tells the families apart. */
export type Activation = 'gelu' | 'gelu_new' | 'relu' | 'tanh';

export interface LayerNames {
  readonly query: string;
  readonly key: string;
  readonly value: string;
  readonly attentionOutput: string;
  readonly attentionNorm: string;
  readonly expand: string;
  readonly contract: string;
  readonly outputNorm: string;
}

export interface Family {
  /** The start of the class names in transformers, such as `DistilBert`. */
  readonly className: string;
  /** Precedes the names of the encoder's own weights in a checkpoint that has a head. */
  readonly prefix: string;
  layerPath(index: number): string;
  readonly layer: LayerNames;
  /** The half of a layer whose output gets no dropout. */
  readonly undropped?: 'attention' | 'feedForward';
  /** The feed-forward block has spikes so high that 8 bits would round its other values away. */
  readonly spiky?: true;
  /** Positions count from just after the padding token's number. */
  readonly positionsFollowPadding?: true;
  readonly classifier: {
    readonly hidden: string;
    readonly activation: Activation;
    readonly output: string;
    readonly dropsInput?: true;
  };
  readonly maskedWords?: {
    readonly hidden: string;
    readonly norm: string;
    readonly output: string;
    readonly bias: string;
  };
}

const bert: Family = {
  className: 'Bert',
  prefix: 'bert.',
  layerPath: (index) => `encoder.layer.${index}.`,
  layer: {
    query: 'attention.self.query',
    key: 'attention.self.key',
    value: 'attention.self.value',
    attentionOutput: 'attention.output.dense',
    attentionNorm: 'attention.output.LayerNorm',
    expand: 'intermediate.dense',
    contract: 'output.dense',
    outputNorm: 'output.LayerNorm',
  },
  classifier: { hidden: 'bert.pooler.dense', activation: 'tanh', output: 'classifier' },
  maskedWords: {
    hidden: 'cls.predictions.transform.dense',
    norm: 'cls.predictions.transform.LayerNorm',
    output: 'cls.predictions.decoder',
    bias: 'cls.predictions.bias',
  },
};

const distilbert: Family = {
  className: 'DistilBert',
  prefix: 'distilbert.',
  layerPath: (index) => `transformer.layer.${index}.`,
  layer: {
    query: 'attention.q_lin',
    key: 'attention.k_lin',
    value: 'attention.v_lin',
    attentionOutput: 'attention.out_lin',
    attentionNorm: 'sa_layer_norm',
    expand: 'ffn.lin1',
    contract: 'ffn.lin2',
    outputNorm: 'output_layer_norm',
  },
  undropped: 'attention',
  classifier: { hidden: 'pre_classifier', activation: 'relu', output: 'classifier' },
  maskedWords: {
    hidden: 'vocab_transform',
    norm: 'vocab_layer_norm',
    output: 'vocab_projector',
    bias: 'vocab_projector.bias',
  },
};

const roberta: Family = {
  ...bert,
  className: 'Roberta',
  prefix: 'roberta.',
  positionsFollowPadding: true,
  classifier: { hidden: 'classifier.dense', activation: 'tanh', output: 'classifier.out_proj', dropsInput: true },
  maskedWords: { hidden: 'lm_head.dense', norm: 'lm_head.layer_norm', output: 'lm_head.decoder', bias: 'lm_head.bias' },
};

const albert: Family = {
  className: 'Albert',
  prefix: 'albert.',
  layerPath: () => 'encoder.albert_layer_groups.0.albert_layers.0.',
  layer: {
    query: 'attention.query',
    key: 'attention.key',
    value: 'attention.value',
    attentionOutput: 'attention.dense',
    attentionNorm: 'attention.LayerNorm',
    expand: 'ffn',
    contract: 'ffn_output',
    outputNorm: 'full_layer_layer_norm',
  },
  undropped: 'feedForward',
  spiky: true,
  classifier: { hidden: 'albert.pooler', activation: 'tanh', output: 'classifier' },
};

const mpnet: Family = {
  className: 'MPNet',
  prefix: 'mpnet.',
  layerPath: bert.layerPath,
  layer: {
    ...bert.layer,
    query: 'attention.attn.q',
    key: 'attention.attn.k',
    value: 'attention.attn.v',
    attentionOutput: 'attention.attn.o',
    attentionNorm: 'attention.LayerNorm',
  },
  positionsFollowPadding: true,
  classifier: roberta.classifier,
};

const deberta: Family = {
  className: 'DebertaV2',
  prefix: 'deberta.',
  layerPath: bert.layerPath,
  layer: {
    ...bert.layer,
    query: 'attention.self.query_proj',
    key: 'attention.self.key_proj',
    value: 'attention.self.value_proj',
  },
  classifier: { hidden: 'pooler.dense', activation: 'gelu', output: 'classifier' },
};

/** By `model_type`. MiniLM and e5 are `bert`, and DeBERTa v3 is `deberta-v2`. */
export const FAMILIES: Readonly<Record<string, Family>> = {
  bert,
  distilbert,
  roberta,
  'xlm-roberta': { ...roberta, className: 'XLMRoberta' },
  albert,
  mpnet,
  'deberta-v2': deberta,
};

export const ENCODER_TYPES = Object.keys(FAMILIES);

/** One measured figure. With a target, the report says whether it was met. */
export interface Figure {
  readonly measure: string;
  readonly value: number;
  /** The measurements behind the value, such as `93 against Ollama 0.12.3's 26 tokens/s`. */
  readonly detail?: string;
  readonly atLeast?: number;
  readonly atMost?: number;
}

export interface BenchContext {
  /** The folder of real datasets. It fails when the run was given none. */
  readonly data: string;
  /** An empty folder that goes when the suite ends. */
  readonly scratch: string;
  /** True for `--full`: the sizes that take more than a minute or two. */
  readonly full: boolean;
}

/** The default export of each file in suites/. */
export type Suite = (context: BenchContext) => AsyncIterable<Figure>;

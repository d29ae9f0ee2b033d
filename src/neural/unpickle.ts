/** Reads the small part of Python's pickle format that `torch.save` writes. It builds plain data and runs nothing. */

/** A function or class that the pickle names, such as `torch FloatStorage`. */
export interface Named {
  readonly global: string;
}

/** A call that Python would have made. `items` is what was then set in the result, as in an OrderedDict. */
export interface Call {
  readonly callee?: Named;
  readonly given: readonly unknown[];
  readonly items: Map<unknown, unknown>;
}

export function unpickle(bytes: Buffer): unknown {
  const stack: unknown[] = [];
  const marks: number[] = [];
  const memo = new Map<number, unknown>();
  let at = 0;

  const take = (length: number): Buffer => {
    at += length;
    return bytes.subarray(at - length, at);
  };
  const unsigned = (length: number): number => take(length).readUIntLE(0, length);
  const signed = (length: number): number => take(length).readIntLE(0, length);
  const line = (): string =>
    take(Math.max(0, bytes.indexOf('\n', at) + 1 - at))
      .toString()
      .trimEnd();
  const sinceMark = (): unknown[] => stack.splice(marks.pop()!);
  const call = ([callee, given = []]: unknown[]): Call => ({ callee, given, items: new Map() }) as Call;
  const setItems = (pairs: unknown[]): void => {
    for (let key = 0; key < pairs.length; key += 2) (stack.at(-1) as Call).items.set(pairs[key], pairs[key + 1]);
  };

  /** Opcodes that push one value. */
  const values: Record<string, () => unknown> = {
    c: () => ({ global: `${line()} ${line()}` }),
    X: () => take(unsigned(4)).toString(),
    K: () => unsigned(1),
    M: () => unsigned(2),
    J: () => signed(4),
    '\x8a': () => signed(unsigned(1)),
    N: () => null,
    '\x88': () => true,
    '\x89': () => false,
    ')': () => [],
    '\x85': () => stack.splice(-1),
    '\x86': () => stack.splice(-2),
    '\x87': () => stack.splice(-3),
    t: sinceMark,
    '}': () => call([]),
    R: () => call(stack.splice(-2)),
    h: () => memo.get(unsigned(1)),
    j: () => memo.get(unsigned(4)),
    // A reference to something outside the pickle stays as its description.
    Q: () => stack.pop(),
  };
  const actions: Record<string, () => unknown> = {
    '\x80': () => take(1),
    '(': () => marks.push(stack.length),
    q: () => memo.set(unsigned(1), stack.at(-1)),
    r: () => memo.set(unsigned(4), stack.at(-1)),
    s: () => setItems(stack.splice(-2)),
    u: () => setItems(sinceMark()),
    // An object's attributes are dropped.
    b: () => stack.pop(),
  };

  for (;;) {
    const opcode = String.fromCharCode(unsigned(1));
    if (opcode === '.') return stack.pop();
    if (opcode in values) stack.push(values[opcode]!());
    else if (opcode in actions) actions[opcode]!();
    else throw new Error(`pickle opcode ${opcode.charCodeAt(0)}`);
  }
}

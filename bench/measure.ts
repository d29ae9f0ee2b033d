import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '#dist/base/paths.js';

const runFile = promisify(execFile);
const LARGEST_OUTPUT = 2 ** 29;

export async function timed<Result>(
  work: () => Promise<Result> | Result,
): Promise<{ result: Result; seconds: number }> {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** Runs a script of peers/ with the Python named by `BENCH_PYTHON`, and parses the JSON on its last line. */
export async function runPeer<Result>(script: string, ...words: readonly string[]): Promise<Result> {
  const python = process.env.BENCH_PYTHON ?? 'python3';
  const { stdout } = await runFile(python, [packagePath('bench/peers', script), ...words], {
    maxBuffer: LARGEST_OUTPUT,
  });
  return JSON.parse(stdout.trim().split('\n').at(-1)!);
}

export interface CommandCost {
  readonly stdout: string;
  readonly seconds: number;
  /** The command and its child processes together. */
  readonly peakMegabytes: number;
}

/** Times the built command as a whole process. */
export function runUnderstudy(workspace: string, ...words: readonly string[]): Promise<CommandCost> {
  return runNode(packagePath('dist/cli/main.js'), '--workspace', workspace, ...words);
}

export async function runNode(...command: readonly string[]): Promise<CommandCost> {
  const running = runFile(process.execPath, command, { maxBuffer: LARGEST_OUTPUT });
  const { result, seconds } = await timed(() => watchingMemory(running.child.pid!, running));
  return { stdout: result.result.stdout, seconds, peakMegabytes: result.peakMegabytes };
}

/** The most memory that a process and its descendants hold until `running` settles. */
export async function watchingMemory<Result>(
  pid: number,
  running: Promise<Result>,
): Promise<{ result: Result; peakMegabytes: number }> {
  let peakMegabytes = 0;
  const sampler = setInterval(() => {
    peakMegabytes = Math.max(peakMegabytes, residentMegabytes(pid));
  }, 50);
  return { result: await running.finally(() => clearInterval(sampler)), peakMegabytes };
}

/** The memory of a process and its descendants, on Linux. */
export function residentMegabytes(pid: number): number {
  const read = (file: string): string => readFileSync(join('/proc', String(pid), file), 'utf8');
  try {
    const own = Number(/VmRSS:\s+(\d+)/.exec(read('status'))?.[1] ?? 0) / 1024;
    const children = read(`task/${pid}/children`).split(' ').filter(Boolean);
    return children.reduce((total, child) => total + residentMegabytes(Number(child)), own);
  } catch {
    // It has just exited.
    return 0;
  }
}

import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { digest } from '../base/digest.js';
import { Failure, UsageError } from '../base/errors.js';
import type { Lock } from '../base/lock.js';
import { breathe, type Work } from '../base/work.js';
import type { Member } from '../corpus/sample.js';
import type { Scheme } from '../corpus/scheme.js';
import type { DatasetDetails } from './dataset.js';
import { DatasetWriter } from './dataset-writer.js';
import type { Draft, ItemKind } from './items.js';
import type { Records } from './records.js';
import type { RunRequest, RunSummary } from './runs.js';
import type { Workspace } from './workspace.js';

/** Long enough to outlast a process that only looks at the lock. */
const WAIT_FOR_LOCK_MS = 200;

/** A run that this process owns. What it writes stays hidden until `publish`. */
export class Run {
  readonly records: Records;
  #postponed = false;

  private constructor(
    private readonly workspace: Workspace,
    readonly id: number,
    private readonly request: RunRequest,
    private readonly replaces: boolean,
    private readonly lock: Lock,
    private readonly work: Work,
  ) {
    this.records = workspace.runs.records(id);
  }

  /** Starts or resumes the run, or returns its summary if it is done. If one of its outputs was removed, it runs again. */
  static claim(workspace: Workspace, request: RunRequest, replaces: boolean, work: Work): Run | RunSummary {
    const { database, items, runs } = workspace;
    const claim = database.transaction(() => {
      const published = request.outputs.map((name) => items.find(name)).filter((item) => item !== undefined);
      const earlier = published.map((item) => runs.get(item.run));
      const taken = published.find((_, index) => earlier[index]!.key !== request.key);
      const done = taken ? undefined : earlier[0];
      // Its inputs may have been removed and made again since.
      if (done) runs.noteReads(done.id, request.inputs);
      if (done?.outputs.every((name) => items.find(name))) return done;
      if (taken && !(replaces && runs.get(taken.run).step === request.step)) throw nameTaken(taken.name, 'exists');
      const id = done?.id ?? resumableRun(workspace, request) ?? runs.create(request);
      const lock = runs.lock(id, WAIT_FOR_LOCK_MS);
      if (!lock) throw beingMade(request.outputs[0]!);
      runs.noteReads(id, request.inputs);
      return new Run(workspace, id, request, replaces, lock, work);
    });
    const claimed = claim.immediate();
    if (claimed instanceof Run) items.deleteDrafts(claimed.id);
    return claimed;
  }

  /** A folder that outlives an interruption, and goes when the run is done. */
  checkpointFolder(): string {
    const folder = this.workspace.runs.checkpointFolder(this.id);
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  async writeDataset(
    name: string,
    scheme: Scheme,
    members: Iterable<Member> | AsyncIterable<Member>,
  ): Promise<DatasetDetails> {
    const writer = this.startDataset(name, scheme);
    let written = 0;
    for await (const member of members) {
      writer.add(member);
      if (++written % 256 === 0) await breathe(this.work);
    }
    return writer.finish();
  }

  /** For writing several datasets at once. The name may be one that the step found only by reading its input. */
  startDataset(name: string, scheme: Scheme): DatasetWriter {
    const { database, items, runs } = this.workspace;
    if (!this.request.outputs.includes(name)) {
      const existing = items.find(name);
      if (existing && existing.run !== this.id) throw nameTaken(name, 'exists');
      if (runs.findUnfinished(name)) throw nameTaken(name, 'has an unfinished run');
    }
    return new DatasetWriter(database, items, items.startDraft(this.id, name, 'dataset'), scheme);
  }

  /** Writes a classifier or a result. `saveFiles` fills the item's own folder. */
  async writeItem(
    name: string,
    kind: Exclude<ItemKind, 'dataset'>,
    details: unknown,
    saveFiles?: (folder: string) => Promise<void>,
  ): Promise<void> {
    const { items } = this.workspace;
    const id = items.startDraft(this.id, name, kind);
    if (saveFiles) {
      mkdirSync(items.folderOf(id), { recursive: true });
      await saveFiles(items.folderOf(id));
    }
    items.finishDraft(id, digest([this.request.key, kind]), details);
  }

  /** Lets the step return without publishing, so that a later command carries on from its records. */
  postpone(): void {
    this.#postponed = true;
  }

  publish(result: unknown): void {
    if (this.#postponed) return;
    const { database, items, runs } = this.workspace;
    database
      .transaction(() => {
        const drafts = items.draftsOf(this.id);
        for (const draft of drafts) this.#makeWayFor(draft);
        database.prepare('UPDATE items SET published = 1 WHERE run = ?').run(this.id);
        database
          .prepare('UPDATE runs SET done = 1, options = ?, outputs = ?, result = ? WHERE id = ?')
          .run(
            JSON.stringify(this.request.options),
            JSON.stringify(drafts.map(({ name }) => name)),
            JSON.stringify(result),
            this.id,
          );
      })
      .immediate();
    rmSync(runs.checkpointFolder(this.id), { recursive: true, force: true });
  }

  #makeWayFor(draft: Draft): void {
    const { items, runs } = this.workspace;
    const existing = items.find(draft.name);
    if (!existing) return;
    if (existing.run === this.id) {
      // A part that was made again would not go with the parts that stayed, unless those came out the same.
      if (existing.hash !== draft.hash) throw nameTaken(draft.name, 'exists');
      items.delete(draft.id);
    } else if (this.replaces && runs.get(existing.run).step === this.request.step) {
      items.delete(existing.id);
      runs.deleteIfUnused(existing.run);
    } else throw nameTaken(draft.name, 'exists');
  }

  /** Gives the run up. If it is unfinished and has stored nothing to resume from, it leaves no trace. */
  release(): void {
    try {
      this.workspace.items.deleteDrafts(this.id);
      if (!hasProgress(this.workspace, this.id)) this.workspace.runs.deleteIfUnused(this.id);
    } finally {
      this.lock.release();
    }
  }
}

function resumableRun(workspace: Workspace, { key, outputs }: RunRequest): number | undefined {
  for (const name of outputs) {
    const unfinished = workspace.runs.findUnfinished(name);
    if (!unfinished) continue;
    if (unfinished.key === key) return unfinished.id;
    if (workspace.runs.isRunning(unfinished.id)) throw beingMade(name);
    if (hasProgress(workspace, unfinished.id)) throw nameTaken(name, 'has an unfinished run');
    workspace.runs.deleteIfUnused(unfinished.id);
  }
  return undefined;
}

function hasProgress({ runs }: Workspace, id: number): boolean {
  const folder = runs.checkpointFolder(id);
  return !runs.records(id).isEmpty() || (existsSync(folder) && readdirSync(folder).length > 0);
}

function nameTaken(name: string, state: string): UsageError {
  return new UsageError(
    `"${name}" ${state}, from other inputs or options. Choose another name, or run \`understudy remove ${name}\`.`,
  );
}

function beingMade(name: string): Failure {
  return new Failure(`Another command is making "${name}" right now. Wait for it, or stop it and try again.`);
}

import { unavailableError } from '../platform/errors.js';
import { type GitEnd, type GitPlace, type GitProcess, gitFailure, isNotDownloaded, startGit } from './run.js';

export interface GitObject {
  oid: string;
  type: string;
  size: number;
  /** Empty in the answer to `info`. */
  content: Buffer;
}

interface Request {
  command: 'info' | 'contents';
  name: string;
  resolve: (object: GitObject | undefined) => void;
  reject: (error: Error) => void;
}

const args = ['cat-file', '--batch-command'];

/** One `git cat-file` that answers every question about objects, so that none costs a process. */
export class CatFile {
  private child: GitProcess | undefined;
  private waiting: Request[] = [];
  private unsent = '';
  private answered = 0;
  private chunks: Buffer[] = [];
  /** How many more bytes the answer that has begun needs. */
  private missing = 0;
  private isClosed = false;

  constructor(private readonly place: GitPlace) {}

  /** Resolves to nothing if the object is missing. The name holds no line break. */
  ask(command: Request['command'], name: string): Promise<GitObject | undefined> {
    return new Promise((resolve, reject) => this.send({ command, name, resolve, reject }));
  }

  start(): GitProcess {
    if (!this.child) {
      this.child = startGit(args, { ...this.place, takesInput: true }, (end) => this.onEnd(end));
      this.child.stdout.on('data', (chunk: Buffer) => this.onData(chunk));
    }
    return this.child;
  }

  close(): void {
    this.isClosed = true;
    // It ends with its input, and there is nothing to wait for.
    for (const stream of this.child?.stdio ?? []) stream?.destroy();
    this.child?.unref();
  }

  private send(request: Request): void {
    this.waiting.push(request);
    // Questions come in bursts, and one write serves a whole burst.
    if (this.unsent === '') setImmediate(() => this.flush());
    this.unsent += `${request.command} ${request.name}\n`;
  }

  private flush(): void {
    // Work that outlives a failure must not start a reader that nothing would end.
    if (this.unsent !== '' && !this.isClosed) this.start().stdin?.write(this.unsent);
    this.unsent = '';
  }

  private onData(chunk: Buffer): void {
    this.chunks.push(chunk);
    this.missing -= chunk.length;
    if (this.missing > 0) return;
    let rest: Buffer = Buffer.concat(this.chunks);
    for (let used = this.answer(rest); used > 0; used = this.answer(rest)) rest = rest.subarray(used);
    this.chunks = [rest];
    this.waiting = this.waiting.slice(this.answered);
    this.answered = 0;
  }

  /** Settles the next request if its whole answer is there, and returns the bytes that it took. */
  private answer(output: Buffer): number {
    const request = this.waiting[this.answered];
    const start = output.indexOf('\n') + 1;
    if (!request || start === 0) return 0;
    const header = output.toString('latin1', 0, start - 1);
    const [, oid, type, digits] = /^([0-9a-f]{40,64}) ([a-z]+) (\d+)$/.exec(header) ?? [];
    const size = Number(digits);
    const end = oid && request.command === 'contents' ? start + size + 1 : start;
    this.missing = end - output.length;
    if (this.missing > 0) return 0;

    this.answered += 1;
    if (oid && type) request.resolve({ oid, type, size, content: output.subarray(start, end - 1) });
    else if (header.endsWith(' missing')) request.resolve(undefined);
    else request.reject(unavailableError(`git cat-file could not read ${header}.`));
    return end;
  }

  private onEnd(end: GitEnd): void {
    const [current, ...later] = this.waiting;
    this.child = undefined;
    this.waiting = [];
    this.unsent = '';
    this.chunks = [];
    this.missing = 0;
    // In a partial clone, git dies over an object that it may not download. That one is just missing.
    if (isNotDownloaded(end.stderr)) {
      current?.resolve(undefined);
      for (const request of later) this.send(request);
    } else {
      for (const request of [current, ...later]) request?.reject(gitFailure(args, end));
    }
  }
}

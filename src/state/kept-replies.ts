import fs from 'node:fs';
import path from 'node:path';
import { ifPossible, readStored, toStored, writeAtomic } from './files.js';
import type { StateLayout } from './layout.js';

interface Reply {
  text: string;
  tokens?: { input: number; output: number };
}

/** A reviewer's answers to the parts of a file whose review is not finished, by a digest of the prompt. */
export class KeptReplies {
  constructor(private readonly layout: StateLayout) {}

  find(key: string): Reply | undefined {
    return ifPossible(
      () => readStored<Reply>(this.fileOf(key), ({ text }) => typeof text === 'string')?.value,
    );
  }

  keep(key: string, reply: Reply): void {
    ifPossible(() => writeAtomic(this.fileOf(key), toStored(reply)));
  }

  drop(key: string): void {
    ifPossible(() => fs.rmSync(this.fileOf(key), { force: true }));
  }

  private fileOf(key: string): string {
    return path.join(this.layout.pending, `reply-${key}.json`);
  }
}

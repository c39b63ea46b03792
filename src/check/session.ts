import path from 'node:path';
import type { Version } from '../gate/change.js';
import { Git } from '../git/git.js';
import { findRepository, type Repository } from '../git/repository.js';
import { makeScratch, type Scratch } from '../git/scratch.js';
import { Cache } from '../state/cache.js';
import { type StateLayout, stateLayout } from '../state/layout.js';
import { Records } from '../state/records.js';
import { Dossier } from './dossier.js';
import { History } from './history.js';
import { Policies } from './policies.js';
import { Trust } from './trust.js';

/** Where a command runs. The defaults are the process's own. */
export interface Place {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export interface SessionOptions extends Place {
  /** Lets a partial clone download what it lacks. */
  network?: boolean;
  /** Judge by this state instead of the repository's own. */
  layout?: StateLayout;
  /** Trust what these commits reach, instead of the remotes and the baseline. */
  trusted?: string[];
  /** Judge every commit by this version of the config, with no stored copy. */
  policy?: Version;
}

/** One look at a repository. It remembers what it has read, so open a new one to see later changes. */
export class Session {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly layout: StateLayout;
  readonly git: Git;
  readonly cache: Cache;
  readonly records: Records;
  readonly dossier: Dossier;
  readonly trust: Trust;
  readonly policies: Policies;
  readonly history: History;

  constructor(
    readonly repo: Repository,
    scratch: Scratch,
    options: SessionOptions,
  ) {
    this.cwd = options.cwd ?? process.cwd();
    this.env = options.env ?? process.env;
    this.layout = options.layout ?? stateLayout(repo.commonDir);
    this.cache = new Cache(this.layout);
    this.git = new Git(repo, scratch, {
      env: this.env,
      alternate: this.layout.objects,
      network: options.network,
    });
    this.records = new Records(this.layout, path.relative(repo.commonDir, repo.gitDir));
    this.dossier = new Dossier(this.records);
    this.trust = new Trust(this.git, this.layout, options.trusted);
    this.policies = new Policies(this.git, this.layout, options.policy);
    this.history = new History(this);
  }
}

export async function withSession<Result>(
  options: SessionOptions,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const finding = findRepository({ cwd: options.cwd ?? process.cwd(), env: options.env ?? process.env });
  // Git is busy meanwhile. If both fail, the repository's error is the one to tell.
  const [repo, scratch] = await Promise.allSettled([finding, makeScratch()]);
  let session: Session | undefined;
  try {
    session = new Session(settled(repo), settled(scratch), options);
    return await work(session);
  } finally {
    session?.git.close();
    if (scratch.status === 'fulfilled') scratch.value.remove();
  }
}

function settled<Value>(result: PromiseSettledResult<Value>): Value {
  if (result.status === 'rejected') throw result.reason;
  return result.value;
}

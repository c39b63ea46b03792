import path from 'node:path';
import type { Version } from '../gate/change.js';
import type { Git } from '../git/git.js';
import { withGit } from '../git/open.js';
import type { Repository } from '../git/repository.js';
import { Cache } from '../state/cache.js';
import { type StateLayout, stateLayout } from '../state/layout.js';
import { Records } from '../state/records.js';
import { EvidenceLoader } from './evidence-loader.js';
import { History } from './history/history.js';
import { Trust } from './history/trust.js';
import { Policies } from './policies.js';
import type { Sources } from './sources.js';

/** Where a command runs. The defaults are the process's own. */
export interface Place {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export interface SessionOptions extends Place {
  /** Lets a partial clone download what it lacks. */
  network?: boolean;
  /** Where the user stands, if that need not be `cwd`. Nothing means outside this worktree. */
  usersFolder?: (repo: Repository) => string | undefined;
  /** Judge by this state instead of the repository's own. */
  layout?: StateLayout;
  /** Trust what these commits reach, instead of the remotes and the baseline. */
  trusted?: string[];
  /** Judge every commit by this version of the config, with no stored copy. */
  policy?: Version;
  /** Let the reviews in imported receipts cover changes. It goes with `trusted`, and with no review or hook. */
  countsReceipts?: boolean;
}

/** One look at a repository. It remembers what it has read, so open a new one to see later changes. */
export class Session implements Sources {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly repo: Repository;
  /** Where a printed command will be typed. Nothing means outside this worktree. */
  readonly usersFolder: () => string | undefined;
  readonly cache: Cache;
  readonly records: Records;
  readonly loader: EvidenceLoader;
  readonly trust: Trust;
  readonly policies: Policies;
  readonly history: History;

  constructor(
    readonly git: Git,
    readonly layout: StateLayout,
    options: SessionOptions & Required<Place>,
  ) {
    const { repo } = git;
    this.repo = repo;
    this.cwd = options.cwd;
    this.env = options.env;
    this.usersFolder = () => (options.usersFolder ? options.usersFolder(repo) : options.cwd);
    this.cache = new Cache(layout);
    this.records = new Records(layout, path.relative(repo.commonDir, repo.gitDir));
    this.loader = new EvidenceLoader(this.records, options.countsReceipts);
    this.trust = new Trust(this, options.trusted);
    this.policies = new Policies(git, layout, options.policy);
    this.history = new History(this);
  }
}

export function withSession<Result>(
  options: SessionOptions,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { cwd = process.cwd(), env = process.env, network } = options;
  const layoutOf = (repo: Repository): StateLayout => options.layout ?? stateLayout(repo.commonDir);
  return withGit(
    { cwd, env },
    { network, withRemoteTips: !options.trusted, alternateOf: (repo) => layoutOf(repo).objects },
    (git) => work(new Session(git, layoutOf(git.repo), { ...options, cwd, env })),
  );
}

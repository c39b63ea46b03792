import fs from 'node:fs';
import path from 'node:path';
import { unavailableError } from '../platform/errors.js';
import type { Scratch } from '../platform/scratch.js';
import { CatFile, type GitObject } from './cat-file.js';
import { looseBytes, looseFile, makeObject } from './loose-object.js';
import type { Repository } from './repository.js';
import { type GitCall, type GitPlace, type GitResult, offline, runGit } from './run.js';

export interface GitOptions {
  env: NodeJS.ProcessEnv;
  /** Another object directory to read from, if it exists. */
  alternate?: string;
  /** Lets a partial clone download what it lacks. No hook does. */
  network?: boolean;
}

interface CallOnIndex extends GitCall {
  /** The index file to work on. */
  index?: string;
  /** Variables for this call alone. */
  env?: NodeJS.ProcessEnv;
}

// Settings that would change what a plumbing command prints or matches.
const ignoredVariables = [
  'GIT_DIFF_OPTS',
  'GIT_GLOB_PATHSPECS',
  'GIT_ICASE_PATHSPECS',
  'GIT_NOGLOB_PATHSPECS',
];

/** A view of a repository that leaves no trace: whatever git writes goes to a scratch folder. */
export class Git {
  readonly place: GitPlace;
  private readonly catFile: CatFile;
  private readonly made = new Map<string, GitObject>();
  private unwritten: GitObject[] = [];
  private indexes = 0;

  constructor(
    readonly repo: Repository,
    readonly scratch: Scratch,
    options: GitOptions,
  ) {
    this.place = { cwd: repo.top, env: this.isolate(options) };
    this.catFile = new CatFile(this.place);
  }

  get emptyTree(): string {
    return this.put('tree', Buffer.alloc(0));
  }

  /** The name for an index that starts out empty. */
  newIndex(): string {
    this.indexes += 1;
    return path.join(this.scratch.path, `index-${this.indexes}`);
  }

  run(args: string[], call: CallOnIndex = {}): Promise<GitResult> {
    const { cwd, env } = this.place;
    return runGit(
      args,
      { cwd, env: { ...env, ...call.env, ...(call.index && { GIT_INDEX_FILE: call.index }) } },
      call,
    );
  }

  /** Runs a command that may name objects from `put`. */
  runOnObjects(args: string[], call: CallOnIndex = {}): Promise<GitResult> {
    this.writeObjects();
    return this.run(args, call);
  }

  /** Lets git find the objects from `put`. */
  writeObjects(): void {
    for (const object of this.unwritten.splice(0)) {
      const file = looseFile(this.scratch.path, object.oid);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      if (!fs.existsSync(file)) fs.writeFileSync(file, looseBytes(object));
    }
  }

  /** Makes an object that lasts until `close`. Most are only ever compared by id, so none is written yet. */
  put(type: 'blob' | 'tree' | 'commit', content: Buffer): string {
    const object = makeObject(this.repo.hash, type, content);
    if (!this.made.has(object.oid)) this.unwritten.push(object);
    this.made.set(object.oid, object);
    return object.oid;
  }

  async info(name: string): Promise<GitObject | undefined> {
    return this.made.get(name) ?? this.catFile.ask('info', name);
  }

  async find(name: string): Promise<GitObject | undefined> {
    return this.made.get(name) ?? this.catFile.ask('contents', name);
  }

  async read(name: string): Promise<GitObject> {
    const object = await this.find(name);
    if (object) return object;
    throw unavailableError(
      `The object ${name} is missing.`,
      'Fetch it, or check the repository with: git fsck',
    );
  }

  /** Starts the object reader now, so that it gets ready while other calls run. */
  warmUp(): void {
    this.catFile.start();
  }

  close(): void {
    this.catFile.close();
  }

  private isolate({ env, alternate, network }: GitOptions): NodeJS.ProcessEnv {
    const stores = [this.repo.objectDir, ...(alternate && fs.existsSync(alternate) ? [alternate] : [])];
    // Quoted, because a path may hold the separator.
    const alternates = stores.map((store) => `"${store.replace(/["\\]/g, '\\$&')}"`);
    return {
      ...env,
      ...Object.fromEntries(ignoredVariables.map((name) => [name, undefined])),
      // Relative values counted from where we were started, and git now runs at the top.
      ...(env.GIT_DIR && { GIT_DIR: this.repo.gitDir }),
      ...(env.GIT_WORK_TREE && { GIT_WORK_TREE: this.repo.top }),
      ...(!network && offline),
      GIT_OBJECT_DIRECTORY: this.scratch.path,
      GIT_ALTERNATE_OBJECT_DIRECTORIES: [...alternates, env.GIT_ALTERNATE_OBJECT_DIRECTORIES]
        .filter(Boolean)
        .join(path.delimiter),
      // Replace refs and grafts would show us another history than the one that is pushed.
      GIT_NO_REPLACE_OBJECTS: '1',
      GIT_GRAFT_FILE: path.join(this.scratch.path, 'no-grafts'),
      GIT_LITERAL_PATHSPECS: '1',
      GIT_OPTIONAL_LOCKS: '0',
      // Its messages are matched in English.
      LC_ALL: 'C',
    };
  }
}

/** A reader that fetches and parses each object once per `Git`. It takes ids, as other names can move. */
export function oncePerObject<Parsed>(
  parse: (object: GitObject) => Parsed,
): (git: Git, oid: string) => Promise<Parsed> {
  const known = new WeakMap<Git, Map<string, Promise<Parsed>>>();
  return (git, oid) => {
    const objects = known.get(git) ?? new Map<string, Promise<Parsed>>();
    const parsed = objects.get(oid) ?? git.read(oid).then(parse);
    known.set(git, objects.set(oid, parsed));
    return parsed;
  };
}

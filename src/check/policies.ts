import fs from 'node:fs';
import path from 'node:path';
import { defaultConfig, parseConfig, requireConfig } from '../config/parse.js';
import { commandOf, reviewersOf, wordsIn } from '../config/reviewers.js';
import { ruleReviewers, rulesByPathOf } from '../config/rules.js';
import type { Config } from '../config/schema.js';
import type { GitPath } from '../gate/change.js';
import { absent, oidOf, toGitPath, type Version } from '../gate/change.js';
import type { Rules } from '../gate/policy.js';
import { policyFile } from '../gate/policy.js';
import type { Git } from '../git/git.js';
import type { Repository } from '../git/repository.js';
import { readStoredPolicy, type StoredPolicy } from '../state/installation.js';
import type { StateLayout } from '../state/layout.js';

export interface Policy {
  config: Config;
  rules: Rules;
}

/** Turns versions of the config file into policies, each one once. */
export class Policies {
  private readonly known = new Map<Version, Promise<Policy>>();
  private storedCopy: { policy: StoredPolicy | undefined } | undefined;

  constructor(
    private readonly git: Git,
    private readonly layout: StateLayout,
    /** The version that is in force whatever a commit's parent holds. */
    readonly fixed?: Version,
  ) {
    if (fixed) this.storedCopy = { policy: undefined };
  }

  get stored(): StoredPolicy | undefined {
    this.storedCopy ??= { policy: readStoredPolicy(this.layout) };
    return this.storedCopy.policy;
  }

  /** Where there is no config, the stored copy applies. */
  of(version: Version): Promise<Policy> {
    const policy = this.known.get(version) ?? this.load(version);
    this.known.set(version, policy);
    return policy;
  }

  private async load(version: Version): Promise<Policy> {
    if (version === absent) return this.toPolicy(this.storedConfig());
    const { config } = parseConfig((await this.git.read(oidOf(version))).content);
    // A broken config must not be a dead end: the stored copy judges the commit that mends it.
    return config ? this.toPolicy(config) : this.of(absent);
  }

  private storedConfig(): Config {
    return this.stored
      ? requireConfig(Buffer.from(this.stored.text), 'as `init` stored it')
      : defaultConfig();
  }

  private toPolicy(config: Config): Policy {
    const { passes, match, exempt } = config;
    return {
      config,
      rules: {
        ...rulesByPathOf(config),
        passes,
        match,
        exempt,
        named: [...namedFiles(config), ...reviewerFiles(config)],
        instructions: config.instructions.map((name) => normalize(name).replace(/^\*\*\//, '')),
        reviewerFiles: reviewerFiles(config).map(toGitPath),
        signers: signersPath(config),
        storedPolicy: this.stored?.version,
      },
    };
  }
}

export function signersPath({ receipts }: Config): GitPath | undefined {
  return receipts && toGitPath(path.posix.normalize(receipts.signers));
}

function namedFiles({ receipts, format = [] }: Config): string[] {
  return [...(receipts ? [receipts.signers] : []), ...wordsIn(format)].map(normalize);
}

function reviewerFiles(config: Config): string[] {
  return wordsIn([...reviewersOf(config), ...ruleReviewers(config).values()].flatMap(commandOf)).map(
    normalize,
  );
}

/** As git spells it. A command on Windows may have backslashes. */
function normalize(name: string): string {
  return path.posix.normalize(name.replaceAll('\\', '/'));
}

/** The config as the user last saved it, which need not be the one in force. A broken one is an error. */
export function configOnDisk(repo: Repository): Config | undefined {
  const file = path.join(repo.top, policyFile);
  return fs.existsSync(file) ? requireConfig(fs.readFileSync(file)) : undefined;
}

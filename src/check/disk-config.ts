import fs from 'node:fs';
import path from 'node:path';
import { requireConfig } from '../config/parse.js';
import type { Config } from '../config/schema.js';
import { policyFile } from '../gate/policy.js';
import type { Repository } from '../git/repository.js';

/** The config as the user last saved it, which need not be the one in force. A broken one is an error. */
export function configOnDisk(repo: Repository): Config | undefined {
  const file = path.join(repo.top, policyFile);
  return fs.existsSync(file) ? requireConfig(fs.readFileSync(file)) : undefined;
}

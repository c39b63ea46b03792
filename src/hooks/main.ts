import fs from 'node:fs';
import { usageError } from '../platform/errors.js';
import { exitAtOnce, runMain } from '../platform/process.js';
import { newCommit } from './new-commit.js';
import { preCommit } from './pre-commit.js';
import { prePush } from './pre-push.js';
import { runGitHook } from './run.js';

// What the launchers in hooks/ start, once they know that there is something to judge.
const [name, argument, url] = process.argv.slice(2);

runMain(() =>
  runGitHook((session) => {
    if (name === 'pre-commit') return preCommit(session, argument);
    if (name === 'new-commit' && argument) return newCommit(session, argument);
    if (name === 'pre-push') {
      return prePush(session, { remote: argument, url, input: fs.readFileSync(0, 'utf8') });
    }
    throw usageError(`There is no hook named "${name}".`);
  }).then(exitAtOnce),
);

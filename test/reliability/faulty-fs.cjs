// Preloaded into the program. It lists each file operation in $TRACE, and fails the one named in $FAULT.
const fs = require('node:fs');
const { appendFileSync, writeFileSync } = fs;
const { TRACE, FAULT, TMPDIR, KILL_AT } = process.env;
const operations = Object.keys(fs).filter((name) => name.endsWith('Sync') && name !== 'existsSync');
const isCall = process.argv[1]?.endsWith('call.cjs');
let depth = 0;
let count = 0;

/** The kind of file, without the ids in its name. Nothing for the program's own code. */
function kindOf(file) {
  const name = String(file);
  if (name.startsWith(TMPDIR))
    return /index|objects|input/.exec(name)?.[0].replace(/^/, 'scratch/') ?? 'scratch';
  const inState = /\.git\/review-gate\/([a-z.]+)/.exec(name)?.[1];
  if (inState) return inState === 'dist' ? undefined : `state/${inState}`;
  return /\/repo\/(\.git\/[A-Za-z_]+|[\w.-]+)$/.exec(name)?.[1];
}

for (const name of operations) {
  const original = fs[name];
  fs[name] = Object.assign((file, ...rest) => {
    const kind = depth === 0 && kindOf(file);
    // How often a call is looked at depends on timing, and its own process outlives the one that is killed.
    const isCounted = kind && !isCall && `${name} ${kind}` !== 'statSync state/pending';
    depth += 1;
    try {
      if (isCounted && TRACE) appendFileSync(TRACE, `${name} ${kind}\n`);
      if (isCounted && ++count === Number(KILL_AT)) process.kill(process.pid, 'SIGKILL');
      if (kind && FAULT === `${name} ${kind}`) {
        // A full disk leaves half a file behind.
        if (name === 'writeFileSync') writeFileSync(file, rest[0].slice(0, rest[0].length / 2));
        throw Object.assign(new Error(`ENOSPC: injected into ${name}`), { code: 'ENOSPC' });
      }
      return original(file, ...rest);
    } finally {
      depth -= 1;
    }
  }, original);
}

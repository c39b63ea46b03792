import type { ExitCode } from '../platform/errors.js';
import { exitAtOnce, runMain } from '../platform/process.js';

const typed = process.argv.slice(2);
const [first = '--'] = typed;
const isOptionOfStatus = first.startsWith('-') && !['-h', '--help', '-V', '--version'].includes(first);
const args = isOptionOfStatus ? ['status', ...typed] : typed;

runMain(() => runPlainForm()?.then(exitAtOnce) ?? import('./all-commands.js').then(({ run }) => run(args)));

/** The lines that run all day go straight to a small bundle of their own, past the parser and all other commands. */
function runPlainForm(): Promise<ExitCode> | undefined {
  const line = args.join('\n');
  const flags = { json: args.includes('--json'), staged: args.includes('--staged') };
  if (/^status(\n--json|\n--staged)*$/.test(line)) {
    return import('./status.js').then(({ showStatus }) => showStatus([], flags));
  }
  if (/^fingerprint(\n--json)?$/.test(line)) {
    return import('./fingerprint.js').then(({ printFingerprint }) => printFingerprint(flags));
  }
  if (line === 'hook\npre-commit') {
    return import('./pre-commit.js').then(({ runPreCommit }) => runPreCommit());
  }
  return undefined;
}

import fs from 'node:fs';
import { Option } from 'commander';
import { approve } from '../../commands/approve.js';
import { type AttestRequest, attest } from '../../commands/attest.js';
import { review } from '../../commands/review.js';
import { verify } from '../../commands/verify.js';
import { describeFinding, paragraphs } from '../../messages/lists.js';
import type { FindingReport } from '../../messages/status-report.js';
import { type ExitCode, exitCodes, toGateError } from '../../platform/errors.js';
import { writeError, writeResult } from '../../platform/process.js';
import { preReceive } from '../../receipts/pre-receive.js';
import { annotations, jobSummary } from '../../receipts/verify/github.js';
import { describeVerification, type Verification } from '../../receipts/verify/report.js';
import { type JsonFlag, withJson } from '../options.js';
import { paint, printJson } from '../output.js';
import { type AddCommands, hookCommand } from '../program.js';
import { withProgress } from '../progress.js';
import { confirm } from './review.js';

interface OutputFlags extends JsonFlag {
  github?: boolean;
}

interface AttestFlags extends OutputFlags {
  remote?: string;
  review?: boolean;
  approve?: boolean;
}

export const addVerifyCommands: AddCommands = (program, act) => {
  withJson(program.command('verify'))
    .description('check a range against signed receipts, trusting only its base')
    .argument('<base..head>')
    .option('--remote <name|url>', 'where the receipts are; may be repeated (default: origin)', collect)
    .addOption(githubOption())
    .action(
      act((range: string, flags: OutputFlags & { remote?: string[] }) =>
        printVerification(verify({ range, remotes: flags.remote }), flags),
      ),
    );

  withJson(program.command('attest'))
    .description('publish a receipt for commits that were pushed without one, then verify them')
    .argument('<base..head>')
    .option('--remote <name|url>', 'where to publish it (default: origin)')
    .option('--review', 'first show the reviewer what this clone has no review of')
    .addOption(
      new Option(
        '--approve',
        'first read that yourself, and what rules want approved (needs a person)',
      ).conflicts(['review', 'json']),
    )
    .addOption(githubOption())
    .action(act((range: string, flags: AttestFlags) => printVerification(runAttest(range, flags), flags)));

  hookCommand(program)
    .command('pre-receive')
    .description('verify each push to a bare repository')
    .action(
      act(async () => {
        const { refused, message } = await preReceive(fs.readFileSync(0, 'utf8'));
        if (message) writeError(message);
        return refused ? exitCodes.unsatisfied : exitCodes.done;
      }),
    );
};

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function githubOption(): Option {
  return new Option('--github', 'print annotations, and write the job summary').conflicts('json');
}

async function runAttest(range: string, flags: AttestFlags): Promise<Verification> {
  const raised: FindingReport[] = [];
  const verification = await attest({
    range,
    remote: flags.remote,
    cover: coverFor(flags, raised),
    confirm: flags.approve ? confirm : undefined,
  });
  // The receipt may have gone without their text.
  const findings = verification.findings.map((stated) => raised.find(({ id }) => id === stated.id) ?? stated);
  return { ...verification, findings };
}

function coverFor(flags: AttestFlags, raised: FindingReport[]): AttestRequest['cover'] {
  if (flags.approve) return (options) => approve({ ...options, confirm });
  if (!flags.review) return undefined;
  return async (options) => {
    const { findings } = await withProgress((onProgress) => review({ ...options, onProgress }));
    raised.push(...findings);
    if (findings.length > 0) writeError(paragraphs(...findings.map((finding) => describeFinding(finding))));
  };
}

async function printVerification(verdict: Promise<Verification>, flags: OutputFlags): Promise<ExitCode> {
  const verification = await verdict.catch((error: unknown) => {
    const { kind, message, remedy } = toGateError(error);
    if (flags.json && kind === 'unavailable') {
      printJson({ state: 'unavailable', changes: [], next: null, error: message, remedy });
    }
    throw error;
  });
  if (flags.json) printJson(verification);
  else writeResult(flags.github ? annotations(verification) : describeVerification(verification, paint));
  const summary = flags.github && process.env.GITHUB_STEP_SUMMARY;
  if (summary) fs.appendFileSync(summary, jobSummary(verification));
  return verification.state === 'satisfied' ? exitCodes.done : exitCodes.unsatisfied;
}

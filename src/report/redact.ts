import { toGitPath } from '../gate/change.js';
import { hasSecretName, holdsPrivateKey } from '../gate/secrets.js';
import type { Report } from './report.js';

const placeholder = '(withheld: may hold a secret)';

/** An outside reviewer can read what the gate withholds, and may quote it. So may a person's note. */
export function redact(report: Report): Report {
  const secrets = new Set(
    report.files.filter(({ withheld }) => withheld === 'secret').map(({ path }) => path),
  );
  const isSecret = (file = ''): boolean => secrets.has(file) || hasSecretName(toGitPath(file));
  const hidden = new Set(report.findings.filter(({ file }) => isSecret(file)).map(({ id }) => id));
  const clean = <Text extends string | undefined>(text: Text, id = ''): Text | string =>
    text && (hidden.has(id) || holdsPrivateKey(text)) ? placeholder : text;
  return {
    ...report,
    findings: report.findings.map((finding) => ({
      ...finding,
      title: clean(finding.title, finding.id),
      detail: clean(finding.detail, finding.id),
      excerpt: clean(finding.excerpt, finding.id),
      reason: clean(finding.reason),
    })),
    rounds: report.rounds.map((round) => ({
      ...round,
      findings: round.findings.map((finding) => ({ ...finding, title: clean(finding.title, finding.id) })),
      note: clean(round.note),
    })),
  };
}

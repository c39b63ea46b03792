import { toGitPath } from '../gate/change.js';
import { hasSecretName } from '../gate/secrets.js';
import type { Masker } from '../review/secrets/index.js';
import type { Report } from './report.js';

const placeholder = '(withheld: may hold a secret)';

/** Masks what people and models wrote. An outside reviewer can read what the gate withholds, and may quote it. */
export function maskReport(masker: Masker, report: Report): Report {
  const secrets = new Set(
    report.files.filter(({ withheld }) => withheld === 'secret').map(({ path }) => path),
  );
  const isSecret = (file = ''): boolean => secrets.has(file) || hasSecretName(toGitPath(file));
  const hidden = new Set(report.findings.filter(({ file }) => isSecret(file)).map(({ id }) => id));
  const findings = report.findings.map((finding) =>
    hidden.has(finding.id)
      ? { ...finding, title: placeholder, detail: finding.detail && placeholder, excerpt: undefined }
      : finding,
  );
  const rounds = report.rounds.map((round) => ({
    ...round,
    findings: round.findings.map((found) =>
      hidden.has(found.id) ? { ...found, title: placeholder } : found,
    ),
  }));
  return { ...report, ...masker.data({ findings, rounds }) };
}

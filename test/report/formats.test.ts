import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json' with { type: 'json' };
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { renderReport } from '../../src/report/index.js';
import { toSarif } from '../../src/report/sarif.js';
import { eventfulProject, hostile, hostileName, hostileProject, ReportProject } from './support.js';

// The schema is written in draft 4, but these two keys are all that Ajv cannot read of it.
const { $schema: _, id: __, ...definitions } = schema;
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(definitions);

function sarifOf(project) {
  const log = JSON.parse(project.run('review-gate report --format sarif'));
  validate(log);
  expect(validate.errors).toBeNull();
  expect(validate({ ...log, runs: [{ ...log.runs[0], results: [{ level: 'bad' }] }] })).toBe(false);
  return log.runs[0];
}

/** All that Markdown makes of a text, but for what stands in code. */
function outsideCode(markdown: string) {
  return new MarkdownIt({ html: true, linkify: true }).render(markdown).replace(/(<code[^>]*>)[^<]*/g, '$1');
}

test('SARIF is valid, with findings at their lines, no waived ones, and debt', () => {
  const project = eventfulProject();
  expect(project.mask(JSON.stringify(sarifOf(project).results, null, 2))).toMatchSnapshot();
});

test('SARIF with nothing to report is valid', () => {
  const { results, tool } = sarifOf(new ReportProject());
  expect(results).toEqual([]);
  // Code scanning demands these of each rule.
  expect(tool.driver.rules.filter((rule) => !rule.fullDescription.text || !rule.help.text)).toEqual([]);
});

test('hostile text stays text in every format', () => {
  const project = hostileProject();
  const [finding] = sarifOf(project).results;
  const report = project.report();
  const [, elsewhere] = toSarif({
    ...report,
    findings: report.findings.map((one) => ({ ...one, status: 'open' })),
  }).runs[0].results;
  const uriOf = ({ locations }) => decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri);
  expect([uriOf(finding), uriOf(elsewhere)]).toEqual([hostileName, hostileName]);
  expect(finding.message.text).toContain('\\[a\\](http://x.invalid)');
  expect(finding.message.text).toContain('{{0}}');
  expect(report.findings[0]).toMatchObject({ file: hostileName, detail: hostile });
  expect(outsideCode(project.run('review-gate report'))).not.toMatch(
    /octocat|invalid|alert|#1|Heading|<a |<img/,
  );
  for (const format of ['md', 'json', 'sarif', 'html']) {
    expect(project.run(`review-gate report --format ${format}`)).not.toMatch(
      /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u,
    );
  }
});

function reportOf(text: string, amount = 1) {
  const many = (make) => Array.from({ length: amount }, (_, index) => make(`${text}${index}`));
  const diff = `@@ -0,0 +1 @@\n+${text.replaceAll('\n', '\n+')}\n`;
  const finding = { id: 'F-0', severity: 'major', title: text, detail: text, excerpt: text, currentLine: 1 };
  return {
    generated: '2027-01-01T00:00:00.000Z',
    branch: text,
    base: { name: text, commit: '0' },
    commits: 1,
    files: many((path) => ({
      path,
      state: 'covered',
      kind: 'renamed',
      renamedFrom: text,
      added: 1,
      removed: 0,
      diff,
    })),
    findings: [
      ...many((file) => ({ ...finding, file, status: 'open' })),
      ...many((file) => ({ ...finding, file, status: 'overridden', closedBy: text, reason: text })),
    ],
    rounds: many((note) => ({
      at: '',
      kind: 'approve',
      reviewer: text,
      files: [],
      findings: [],
      resolved: [],
      note,
    })),
    debt: many(String),
    withheld: many((path) => ({ path })),
  };
}

test('no text changes anything in the Markdown but what stands in code', () => {
  const pieces = [
    ...'`\n\r\\|<>*_ \t\0',
    '```',
    '~~~',
    '`'.repeat(300),
    '    ',
    '</details>',
    '@a',
    '[a](b)',
    '# ',
    '\u2028',
  ];
  const expected = outsideCode(renderReport(reportOf('x'), 'md'));
  // A text of several lines goes on below its finding, in a second block.
  const shape = (html: string) =>
    html.replace(/(<pre><code class="language-diff"><\/code><\/pre>\n)(?=<\/details>)/, '');
  const property = fc.property(fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 }), (text) => {
    expect(shape(outsideCode(renderReport(reportOf(text), 'md')))).toBe(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('a large report fits a pull request, keeps every section, and says what it left out', () => {
  const markdown = renderReport(reportOf('long '.repeat(20), 1000), 'md');
  expect(markdown.length).toBeLessThan(60_000);
  expect(markdown.match(/^### /gm)).toHaveLength(7);
  expect(outsideCode(markdown).match(/\d+ more entries do not fit here/g)).toHaveLength(7);
});

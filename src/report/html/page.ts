import { withheldReasons } from '../../messages/lists.js';
import { count } from '../../platform/words.js';
import type { LogEntry } from '../../review/log.js';
import type { Report } from '../report.js';
import * as words from '../wording.js';
import { fileCard, fileRow } from './file.js';
import { findingCard, findingRow } from './finding.js';
import { type Content, html, lines, type Markup } from './markup.js';
import { style } from './style.js';
import { totals } from './totals.js';

/** One page with no script, which its own policy forbids to load anything. */
export function toHtml(report: Report): string {
  const { rounds, summary } = report;
  const { text, tone } = words.headline(report);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${[text, report.branch].filter(Boolean).join(' · ')}</title>
<style>${style}</style>
</head>
<body>
<header class="${tone}">
<p class="kicker">Review report</p>
<h1>${text}</h1>
${scope(report)}
${figures(report)}
</header>
<main>
<div class="columns">
<div>${overview(report)}</div>
${rounds.length > 0 && section('Rounds', html`<ol class="rounds">${rounds.map(roundRow)}</ol>`)}
</div>
${summary.reviews + summary.approvals > 0 && section('Totals', totals(summary))}
${changes(report)}
</main>
<footer>Made by review-gate, ${words.shortTime(report.generated)}. ${words.explanations.scope}</footer>
</body>
</html>
`.source;
}

function scope(report: Report): Markup {
  const { branch, base } = report;
  return html`<p class="scope">${words.extent(report)}${branch && html` on <code>${branch}</code>`}${
    base && html` since <code title="${base.commit}">${base.name}</code>`
  }</p>`;
}

function figures({ files, findings, rounds }: Report): Markup {
  const needing = files.filter(({ state }) => state !== 'exempt');
  const all: [string, Content][] = [
    ['Files passed', `${needing.filter(({ state }) => state === 'covered').length} of ${needing.length}`],
    ['Open findings', findings.filter(({ status }) => status === 'open').length],
    ['Findings resolved', findings.filter(({ status }) => status === 'resolved').length],
    ['Rounds', rounds.filter(words.isReview).length],
  ];
  return html`<dl>${all.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function overview(report: Report): Content {
  const { files, debt, withheld } = report;
  const groups = words
    .findingGroups(report)
    .map(({ title, findings }) => list(title, findings.map(findingRow)));
  const open = groups.splice(0, Number(report.findings[0]?.status === 'open'));
  const pathRow = (path: string, remark?: string): Markup =>
    html`<li><div><span class="main"><code>${path}</code> <span class="remarks">${remark}</span></span></div></li>`;
  return [
    open,
    list(
      'Files',
      files.map(fileRow),
      files.some(({ state }) => state === 'trusted') && words.explanations.trusted,
    ),
    list(
      'Debt',
      debt.map((path) => pathRow(path)),
      words.explanations.debt,
    ),
    groups,
    list(
      'Withheld',
      withheld.map(({ path, reason = 'secret' }) => pathRow(path, withheldReasons[reason])),
      words.explanations.withheld,
    ),
  ];
}

function changes({ files, findings }: Report): Content {
  const paths = new Set(files.map(({ path }) => path));
  const general = findings.filter(({ file = '' }) => !paths.has(file));
  const cards = files.map((file, index) =>
    fileCard(
      file,
      index,
      findings.filter((finding) => finding.file === file.path),
    ),
  );
  return cards.length + general.length > 0 && section('Changes', [general.map(findingCard), cards]);
}

function roundRow(round: LogEntry): Markup {
  const { at, kind, reviewer, findings, note } = round;
  const outcome = findings.length > 0 ? 'warn' : 'good';
  const linked = findings.map(({ id, title }) => html`<li><a href="#${id}">${title}</a></li>`);
  return html`<li class="${words.isReview(round) ? outcome : 'quiet'}">
<strong>${words.roundVerbs[kind]} ${reviewer ?? count(findings.length, 'finding')}</strong>
<span class="meta"><time datetime="${at}">${words.shortTime(at)}</time> · ${words.roundOutcome(round)}</span>
${linked.length > 0 && html`<ul>${linked}</ul>`}
${note && html`<blockquote class="prose">${lines(note)}</blockquote>`}
</li>`;
}

function list(title: string, rows: Markup[], introduction?: Content): Content {
  const lead = introduction && html`<p class="lead">${introduction}</p>`;
  return rows.length > 0 && section(title, html`${lead}<ul class="card rows">${rows}</ul>`);
}

function section(title: string, body: Content): Markup {
  return html`<section><h2>${title}</h2>${body}</section>\n`;
}

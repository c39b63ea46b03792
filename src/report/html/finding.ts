import type { ReportedFinding } from '../report.js';
import { placeOf, type Tone } from '../wording.js';
import { html, lines, type Markup } from './markup.js';

export function pill(label: string, tone: Tone): Markup {
  return html`<span class="pill ${tone}">${label}</span>`;
}

/** A finding in full. One that is not at its line quotes the code that it was about. */
export function findingCard(finding: ReportedFinding): Markup {
  const { id, severity, title, detail, excerpt, status, currentLine, reason } = finding;
  return html`<details class="finding ${toneOf(finding)}" id="${id}"${status === 'open' && html` open`}>
<summary>${pill(severity, toneOf(finding))} <strong>${title}</strong> <span class="fate">${fateOf(finding)}</span></summary>
${detail && html`<p class="prose">${lines(detail)}</p>`}
${excerpt && !currentLine && html`<pre>${lines(excerpt)}</pre>`}
${reason && html`<blockquote class="prose">${lines(reason)}</blockquote>`}
<p class="meta"><code>${[id, placeOf(finding)].filter(Boolean).join(' · ')}</code></p>
</details>`;
}

/** A finding in a list, as a link to its card. */
export function findingRow(finding: ReportedFinding): Markup {
  const { id, severity, title, reason } = finding;
  const place = placeOf(finding);
  return html`<li><a href="#${id}">${pill(severity, toneOf(finding))}<span class="main">${title}
<span class="meta">${place && html`<code>${place}</code> · `}${fateOf(finding)}</span>
${reason && html`<span class="meta reason">${reason}</span>`}</span></a></li>`;
}

function toneOf({ status, blocking }: ReportedFinding): Tone {
  if (status !== 'open') return 'quiet';
  return blocking ? 'bad' : 'warn';
}

function fateOf({ status, blocking, closedBy, entry }: ReportedFinding): string {
  if (status === 'open') return blocking ? 'blocking' : 'does not block';
  return [status, closedBy && `by ${closedBy}`, entry && `as ${entry}`].filter(Boolean).join(' ');
}

import { withheldReasons } from '../../messages/lists.js';
import { type DiffLine, diffLines } from '../diff-lines.js';
import type { ReportedFile, ReportedFinding } from '../report.js';
import { fileRemarks, fileStates } from '../wording.js';
import { findingCard, pill } from './finding.js';
import { html, lines, type Markup } from './markup.js';

const longestUnfolded = 400;

/** A file in the list, as a link to its diff. */
export function fileRow(file: ReportedFile, index: number): Markup {
  return html`<li><a href="#file-${index}">${fileLabel(file)}</a></li>`;
}

/** A file's diff, with each of its findings under its line, or above the diff if that line is gone. */
export function fileCard(file: ReportedFile, index: number, findings: ReportedFinding[]): Markup {
  const { diff, withheld, state, added, removed } = file;
  const notes = withheld ? [`The content is left out: ${withheldReasons[withheld]}.`] : file.notes;
  const isUnfolded = findings.length > 0 || (state !== 'exempt' && added + removed <= longestUnfolded);
  const cardsAt = (line?: number): Markup[] =>
    findings.filter(({ currentLine }) => currentLine === line).map(findingCard);
  const rows = diffLines(diff).map((line) => [
    diffRow(line),
    line.after !== undefined && cardsAt(line.after),
  ]);
  return html`<details class="card file" id="file-${index}"${isUnfolded && html` open`}>
<summary>${fileLabel(file)}</summary>
${cardsAt(undefined)}
${notes.map((note) => html`<p class="empty">${note}</p>`)}
${diff ? html`<div class="diff">${rows}</div>` : notes.length === 0 && html`<p class="empty">No lines changed.</p>`}
</details>`;
}

function fileLabel(file: ReportedFile): Markup {
  const { path, renamedFrom, state, added, removed } = file;
  const nameStart = path.lastIndexOf('/') + 1;
  const remarks = [...(renamedFrom ? [`renamed from ${renamedFrom}`] : []), ...fileRemarks(file)];
  return html`${pill(fileStates[state].label, fileStates[state].tone)}
<span class="main"><code class="path">${path.slice(0, nameStart)}<b>${path.slice(nameStart)}</b></code> <span class="remarks">${remarks.join(' · ')}</span></span>
<span class="size">${added > 0 && html`<ins>+${added}</ins>`} ${removed > 0 && html`<del>−${removed}</del>`}</span>`;
}

function diffRow({ kind, text, before, after }: DiffLine): Markup {
  return html`<div class="line ${kind}"><i>${before}</i><i>${after}</i><code>${lines(text)}</code></div>\n`;
}

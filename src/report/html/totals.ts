import type { Summary } from '../../gate/summary.js';
import { findingsTable, summaryFigures } from '../../messages/summary.js';
import { html, type Markup } from './markup.js';

export function totals(summary: Summary): Markup {
  const [heading, ...rows] = findingsTable(summary);
  const figures = summaryFigures(summary).map(([name, value]) => row([name, value]));
  const findings =
    heading &&
    html`<table class="card findings" aria-label="Findings by severity and outcome"><tr><td></td>${heading
      .slice(1)
      .map((name) => html`<th scope="col">${name}</th>`)}</tr>${rows.map(row)}</table>`;
  return html`<div class="totals"><table class="card">${figures}</table>${findings}</div>`;
}

function row([name, ...values]: string[]): Markup {
  return html`<tr><th scope="row">${name}</th>${values.map((value) => html`<td>${value}</td>`)}</tr>`;
}

import { html } from './markup.js';

export const style = html`
:root {
  color-scheme: light dark;
  --page: #f7f7f5; --card: #fff; --inset: #f3f4f4; --rule: #dfe1e2; --text: #1d2126; --soft: #59626c;
  --good: #176c3a; --warn: #7d5200; --bad: #b3261e; --link: #1d56b8; --added: #e7f6ea; --removed: #fdecea;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #111417; --card: #191d22; --inset: #20252b; --rule: #30363e; --text: #e4e7eb; --soft: #9da7b2;
    --good: #6fd394; --warn: #e9bc5c; --bad: #ff958b; --link: #8ab8ff; --added: #16301f; --removed: #3a1e1e;
  }
}
.good { --tone: var(--good); }
.warn { --tone: var(--warn); }
.bad { --tone: var(--bad); }
.quiet { --tone: var(--soft); }

* { box-sizing: border-box; }
body {
  max-width: 70rem; margin: 0 auto; padding: 3rem 1.5rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif;
  overflow-wrap: anywhere; -webkit-text-size-adjust: 100%;
}
h1, h2, p, ul, ol, dl, dd, pre, blockquote { margin: 0; padding: 0; }
code, pre { font: 13px/1.55 var(--mono); tab-size: 4; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
summary { list-style: none; cursor: pointer; }
summary::-webkit-details-marker { display: none; }
summary::before { content: "›"; display: inline-block; color: var(--soft); font-weight: 700; }
[open] > summary::before { rotate: 90deg; }
:focus-visible { outline: 2px solid var(--link); outline-offset: -2px; }
[id] { scroll-margin-top: 6rem; }
footer { margin-top: 3rem; }
footer, .meta, .remarks, .fate, .lead, dt { color: var(--soft); font-size: 13px; font-weight: 400; }
.meta code { font-size: 12px; }
.prose { max-width: 46rem; white-space: pre-wrap; }
blockquote { padding-left: .75rem; border-left: 2px solid var(--rule); color: var(--soft); }

.kicker { color: var(--soft); font-size: 12px; font-weight: 600; letter-spacing: .08em; text-transform: uppercase; }
h1 { margin: .25rem 0 .4rem; color: var(--tone); font-size: clamp(1.5rem, 5vw, 2.1rem); line-height: 1.2; letter-spacing: -.02em; }
.scope { color: var(--soft); }
.scope::first-letter { text-transform: uppercase; }
.scope code { color: var(--text); }
dl { display: grid; grid-template-columns: repeat(4, 1fr); gap: .75rem; margin-top: 1.5rem; }
dl div, .card { border: 1px solid var(--rule); border-radius: 10px; background: var(--card); }
dl div { padding: .7rem 1rem; }
dd { font-size: 1.4rem; font-weight: 650; }
h2 { margin: 2.25rem 0 .6rem; font-size: 1.05rem; }
.lead { margin: -.35rem 0 .6rem; }

.pill {
  display: inline-block; padding: 0 .6rem; border-radius: 1rem; color: var(--tone);
  background: color-mix(in srgb, var(--tone) 12%, transparent);
  font-size: 12px; font-weight: 600; line-height: 22px; text-align: center; white-space: nowrap;
}
.rows { list-style: none; overflow: hidden; }
.rows li + li { border-top: 1px solid var(--rule); }
.rows li > *, .file > summary { display: flex; align-items: baseline; gap: .75rem; padding: .55rem 1rem; color: inherit; }
.rows a:hover { background: var(--inset); text-decoration: none; }
.rows .pill { flex: none; min-width: 4.5rem; }
.rows .pill:has(~ .size) { min-width: 7.5rem; }
.main { flex: 1; min-width: 0; }
.main .meta { display: block; }
.reason { font-style: italic; }
.path { margin-right: .4rem; color: var(--soft); }
.path b { color: var(--text); font-weight: 600; }
.size { font: 12px var(--mono); white-space: nowrap; }
ins, del { text-decoration: none; }
ins { color: var(--good); }
del { color: var(--bad); }

.totals { display: flex; flex-wrap: wrap; align-items: start; gap: .75rem; overflow-x: auto; }
.totals table { flex: 1 1 18rem; padding: .4rem .5rem; border-spacing: 0; font-variant-numeric: tabular-nums; }
.totals th, .totals td { padding: .2rem .5rem; text-align: right; }
.totals th { color: var(--soft); font-size: 13px; font-weight: 400; white-space: nowrap; }
.totals th[scope=row] { text-align: left; }

.rounds { list-style: none; }
.rounds > li { position: relative; padding: 0 0 1rem 1.4rem; }
.rounds > li::before, .rounds > li:not(:last-child)::after { content: ""; position: absolute; }
.rounds > li::before { top: .4rem; left: 0; width: 10px; height: 10px; border-radius: 50%; background: var(--tone); }
.rounds > li::after { top: 1.3rem; bottom: -.1rem; left: 4px; width: 2px; background: var(--rule); }
.rounds > li:last-child { padding-bottom: 0; }
.rounds strong { font-weight: 600; }
.rounds .meta { display: block; }
.rounds ul { list-style: none; }
.rounds ul, .rounds blockquote { margin-top: .2rem; font-size: 14px; }

.file { margin-top: 1rem; overflow: clip; }
.file > summary { position: sticky; top: 0; z-index: 1; background: var(--card); }
.file[open] > summary { border-bottom: 1px solid var(--rule); }
.empty { padding: .75rem 1rem; color: var(--soft); font-size: 14px; }
.line { display: grid; grid-template-columns: 3rem 3rem 1fr; }
.line i { padding-right: .5rem; color: var(--soft); font: 12px/20px var(--mono); text-align: right; white-space: nowrap; user-select: none; }
.line code { position: relative; padding: 0 .75rem 0 1.4rem; line-height: 20px; white-space: pre-wrap; }
.line code::before { position: absolute; left: .35rem; }
.added { background: var(--added); }
.added code::before { content: "+"; color: var(--good); }
.removed { background: var(--removed); }
.removed code::before { content: "−"; color: var(--bad); }
.hunk { padding: .15rem 0; background: var(--inset); }
.hunk, .note { color: var(--soft); }

.finding {
  margin: .6rem 1rem; padding: .55rem .9rem; border: 1px solid var(--rule); border-left: 3px solid var(--tone);
  border-radius: 8px; background: var(--card);
}
section > .finding { margin-inline: 0; }
.finding:target { outline: 2px solid var(--link); }
.finding summary::before { margin-right: .6rem; }
.finding strong { margin: 0 .3rem; font-weight: 600; }
.finding > :not(summary) { margin-top: .5rem; }
.finding pre { padding: .5rem .75rem; border-radius: 6px; background: var(--inset); white-space: pre-wrap; }

@media (min-width: 60rem) {
  .columns:has(.rounds) { display: grid; grid-template-columns: minmax(0, 1fr) 20rem; gap: 2.5rem; }
}
@media (max-width: 40rem) {
  body { padding: 1.5rem .75rem; }
  dl { grid-template-columns: 1fr 1fr; gap: .5rem; }
  .rows li > *, .file > summary { gap: .2rem .5rem; padding-inline: .75rem; }
  .rows li > :has(.size), .file > summary { flex-wrap: wrap; }
  .main:has(+ .size) { order: 1; flex-basis: 100%; }
  .rows .pill:has(~ .size) { min-width: 0; }
  .size { margin-left: auto; }
  .totals th, .totals td { padding-inline: .2rem; }
  .totals th[scope=col] { font-size: 10px; }
  .line { grid-template-columns: 2.4rem 1fr; }
  .line:not(.removed) i:first-child, .removed i + i { display: none; }
  .line code, pre { font-size: 12px; tab-size: 2; }
  .finding { margin-inline: .5rem; }
}
`;

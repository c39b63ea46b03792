import { expect, test } from 'vitest';
import { questionBeforeSavingReport, readSavedReport, saveReport } from '../../src/report/index.js';
import { ReportProject } from './support.js';

test('--out counts from the current folder, never overwrites, and stays inside with no one to ask', () => {
  const project = new ReportProject();
  project.cwd = project.path('src');
  const outs = [
    'r.md',
    'r.md',
    '../top',
    'new/',
    'r.txt --format html',
    '../../out.md',
    "'~/home.md'",
    '../.git/hooks/x.md',
  ];
  expect(
    outs.map((out) => project.transcript(`review-gate report --out ${out}`)).join('\n'),
  ).toMatchSnapshot();
  expect(project.run('find ../.. -name out.md -o -name home.md -o -name x.md | sort')).toBe(
    '../../repo/home.md\n../../repo/out.md\n../../repo/x.md',
  );
});

test.each([
  ['r.HTML', '<!doctype html>'],
  ['r.sarif.json', '{\n  "$schema"'],
  ['r.json', '{\n  "format"'],
])('the name %s chooses the format', (name, start) => {
  const project = new ReportProject();
  project.run(`review-gate report --out ${name}`);
  expect(project.read(name).slice(0, start.length)).toBe(start);
});

test.each([
  ['\r', 'repo/out.md'],
  ['j\r', 'home/out.md'],
])('a person who types %j gets %s', (keys, file) => {
  const project = new ReportProject();
  expect(project.asPerson("review-gate report --out '~/out.md'", keys).status).toBe(0);
  expect(project.run('cd ..; ls */out.md')).toBe(file);
});

test('only what was saved can be read back, and only as it was saved', async () => {
  const project = new ReportProject();
  const place = { cwd: project.path('src'), env: project.env };
  const request = { ...place, content: 'text', format: 'md' } as const;
  const read = async (path: string) => (await readSavedReport({ ...place, path }))?.content.toString();
  expect((await saveReport(request)).saved?.path).toBe('src/review-report.md');
  expect([await read('src/review-report.md'), await read('README.md')]).toEqual(['text', undefined]);
  project.edit('src/review-report.md');
  expect(await read('src/review-report.md')).toBeUndefined();

  const outside = { ...request, path: '../../out.md' };
  expect((await questionBeforeSavingReport(outside))?.message).toContain(`${project.root}/out.md`);
  const ask = async () => ({ action: 'accept', content: { decision: 'Save outside the workspace' } });
  await saveReport({ ...outside, ask });
  expect(await read(`${project.root}/out.md`)).toBe('text');
});

import { Project } from '../support/project.js';

/** A project on the branch `feature`, with ways to get its report. */
export class ReportProject extends Project {
  constructor(options?: ConstructorParameters<typeof Project>[0]) {
    super(options);
    this.run('git switch -qc feature');
  }

  report(args = '') {
    return JSON.parse(this.run(`review-gate report --json ${args}`));
  }

  states(args = '') {
    return Object.fromEntries(this.report(args).files.map(({ path, state }) => [path, state]));
  }

  /** Has a review raise these findings, and returns the ids of all that are then open, by title. */
  raise(...findings: object[]) {
    this.answer({ findings: findings.map((finding) => ({ severity: 'minor', detail: '', ...finding })) });
    this.try('review-gate review');
    this.answer();
    return Object.fromEntries(this.status().findings.map(({ title, id }) => [title, id]));
  }

  override mask(text: string) {
    return super
      .mask(text)
      .replace(/\d{4}-\d\d-\d\d[ T]\d\d:\d\d( UTC|:[\d.]+Z)/g, '<time>')
      .replace(/DW-\d{6}/g, 'DW-<number>')
      .replace(/, \d+ s\b/g, '');
  }
}

const upload = `export async function upload(file: File, url: string): Promise<Receipt> {
  const body = await file.arrayBuffer();
  const response = await fetch(url, { method: 'PUT', body });
  return response.json();
}
`;

const retrying = `export async function upload(file: File, url: string): Promise<Receipt> {
  const body = await file.arrayBuffer();
  for (let attempt = 0; ; attempt++) {
    const response = await fetch(url, { method: 'PUT', body });
    if (response.ok) return response.json();
    await sleep(2 ** attempt * 100);
  }
}
`;

/** A branch that has had some of everything: a fix, a deferral, a dismissal, debt, a secret and an open finding. */
export function eventfulProject() {
  const project = new ReportProject({ config: { checkpoints: 'wip' } });
  const file = 'src/upload.ts';
  project.write(file, upload);
  project.review();
  project.run('git add -A; git commit -qm upload; git push -q origin HEAD:main');

  project.write(file, retrying);
  const ids = project.raise(
    {
      severity: 'major',
      file,
      line: 3,
      title: 'Retries never stop',
      detail: 'A server that is down keeps this loop going for ever.',
    },
    {
      file,
      line: 6,
      title: 'The backoff has no jitter',
      detail: 'Clients that failed together retry together.',
    },
    { severity: 'nit', file, line: 2, title: 'Call it bytes' },
  );
  project.run(`review-gate defer ${ids['The backoff has no jitter']} --reason 'Needs the shared retry policy first.'
    review-gate dismiss ${ids['Call it bytes']} --reason 'The name follows fetch.'`);
  project.write(file, `const mostAttempts = 5;\n\n${retrying.replace('; ;', '; attempt < mostAttempts;')}`);
  project.review();
  project.run(
    `git add -A; git commit -qm retry; echo d > src/c.js; git commit -qam WIP; echo TOKEN=hunter2 > .env`,
  );

  project.write(file, project.read(file).replace('response.ok', 'response.status < 500'));
  project.answer({
    findings: [
      {
        severity: 'blocker',
        file,
        line: 7,
        title: 'A refused upload counts as done',
        detail:
          'A 403 is below 500, so its error body is returned as a receipt and the caller deletes the local file. Throw on 4xx.',
      },
    ],
  });
  project.try(`review-gate review ${file}`);
  return project;
}

/** Text that tries to be something else in Markdown, HTML, SARIF or a terminal. */
export const hostile =
  '`` @octocat #1 [a](http://x.invalid) ![b](http://x.invalid/i) <img src=x onerror=alert(1)></details><script>alert(1)</script> {0} " | \x1b[2J\u202e\n```\n# Heading www.x.invalid';

export const hostileName = '<img src=x onerror=alert(1)> `@octocat` [a](b) #1 "|\n.js';

export function hostileProject() {
  const project = new ReportProject();
  project.write(hostileName, `${hostile}\n`);
  const ids = project.raise(
    { severity: 'major', file: hostileName, line: 1, title: hostile, detail: hostile },
    { file: 'http://x.invalid/<b>', title: 'elsewhere', detail: hostile },
  );
  project.env.REASON = hostile;
  project.run(`review-gate dismiss ${ids.elsewhere} --reason "$REASON"; git switch -qc '<b>@octocat'`);
  return project;
}

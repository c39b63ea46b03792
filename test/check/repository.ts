import { assess } from '../../src/check/assess.js';
import { decideCommit, decidePush } from '../../src/check/decide.js';
import { withSession } from '../../src/check/session.js';
import { workIn } from '../../src/check/work.js';
import { status } from '../../src/commands/status.js';
import { needsReviewer } from '../../src/gate/decision.js';
import { prepareFileDiffs } from '../../src/review/prepare.js';
import { filesOf, raiseFindings } from '../../src/review/raise.js';
import { openFindingsByFile, recordReview } from '../../src/review/record.js';
import { storeBaseline } from '../../src/state/installation.js';
import { stateLayout } from '../../src/state/layout.js';
import { Project } from '../support/project.js';
import { tracedCalls } from '../support/trace.js';

export const staged = { kind: 'staged' };
export const head = { kind: 'commit', revision: 'HEAD' };

export const pathsOf = (files) => files.map(({ change }) => change.path);

export const blocker = (file = 'a.js', line = 21) => ({
  severity: 'blocker',
  file,
  line,
  title: 'Fault',
  detail: '',
});

/** A project with no hooks, so git takes any commit. The gate is asked in this process, where Stryker sees it. */
export class Repository extends Project {
  constructor(options = {}) {
    super({ ...options, gated: false });
    storeBaseline(stateLayout(this.path('.git')), []);
  }

  get place() {
    return { cwd: this.cwd, env: this.env };
  }

  ask(work, options = {}) {
    return withSession({ ...this.place, ...options }, work);
  }

  assess(options = {}, sessionOptions = {}) {
    return this.ask((session) => assess(session, options), sessionOptions);
  }

  oid(name: string) {
    return this.run(`GIT_TRACE=0 git rev-parse ${name}`);
  }

  /** A regular file as it is on disk. */
  file(path: string) {
    return { path, version: `100644:${this.run(`GIT_TRACE=0 git hash-object ${path}`)}` };
  }

  /** The oldest first. */
  records(kind: string) {
    return this.ask(async ({ records }) =>
      [...records.newestFirst()].reverse().filter((record) => record.kind === kind),
    );
  }

  /** Runs a script ahead of each call of git whose arguments match a pattern of `case`. */
  beforeGit(pattern: string, script: string) {
    const git = this.run(`readlink ${this.bin}/git`);
    this.program('git', `case "$*" in ${pattern}) ${script};; esac; exec ${git} "$@"`);
  }

  /** The git commands that some work starts. */
  async gitCalls(work) {
    this.write('../trace', '');
    this.env.GIT_TRACE = this.path('../trace');
    await work();
    delete this.env.GIT_TRACE;
    return tracedCalls(this.read('../trace'));
  }

  /** Runs a script, commits, and pushes, so that the result is trusted. */
  publish(script: string) {
    this.run(`${script}; git add -A; git commit -qm published; git push -q origin HEAD`);
  }

  commit(script = 'true') {
    this.run(`${script}; git add -A; git commit -qm work`);
  }

  /** Records a review of what is not covered. Returns the changed lines that it was shown, and the findings. */
  look({
    raises = [] as object[],
    resolves = false,
    scope = { kind: 'worktree' },
    by = 'model',
    ...rest
  } = {}) {
    return this.ask(async (session) => {
      const assessment = await assess(session, { scope, paths: rest.paths });
      const items = rest.again ? assessment.items : assessment.items.filter(needsReviewer);
      const fileDiffs = await prepareFileDiffs(session, assessment, items, rest.audience ?? 'model');
      const open = openFindingsByFile({ fileDiffs, unshownFiles: [] });
      await recordReview(session, assessment, {
        fileDiffs: rest.unaware ? fileDiffs.map((one) => ({ ...one, carried: [] })) : fileDiffs,
        unshownFiles: [],
        raised: await raiseFindings(session.git, raises, filesOf(fileDiffs)),
        resolved: resolves ? open.map(({ id }) => id) : [],
        about: { reviewer: by, source: 'review', round: String(Math.random()), ...rest.about },
      });
      const lines = fileDiffs.flatMap(({ hunks }) => hunks.match(/^[-+].*/gm) ?? []);
      return { lines, open: open.map(({ title }) => title) };
    }, rest.session);
  }

  async landed(script: string) {
    this.run(script);
    await this.look();
    this.commit();
  }

  /** Each file of a scope as "STATE PATH", where a covered one says what covers it. */
  async states(scope = { kind: 'worktree' }) {
    const { changes } = await status({ ...this.place, scope });
    return changes.map(({ state, basis, path }) => `${basis ?? state} ${path}`);
  }

  /** The paths that stop `git commit -a`. */
  stopsCommit(kind = 'tracked') {
    return this.ask(async (session) => {
      const { refused } = await decideCommit(session, await workIn(session, { kind }));
      return pathsOf(refused);
    });
  }

  /** The paths that stop a push of HEAD. */
  stopsPush() {
    return this.ask(async (session) => {
      const { refused } = await decidePush(session, this.oid('HEAD'));
      return pathsOf(refused);
    });
  }
}

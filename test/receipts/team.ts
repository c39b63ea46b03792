import { expect } from 'vitest';
import { Project } from '../support/project.js';

export const optedIn = { receipts: { signers: 'signers' } };

/**
 * A bare remote whose main has opted in and lists the keys of alice and bob, but not eve's. Commands
 * run in alice's clone, on a branch `topic`, until `as` moves to another.
 */
export class Team extends Project {
  readonly origin = `${this.root}/origin.git`;

  constructor({ config = {}, init = '' }: { config?: object; init?: string } = {}) {
    super({ gated: false, init });
    this.run(`mkdir ${this.root}/keys
      for name in alice bob eve; do ssh-keygen -q -t ed25519 -N '' -C '' -f ${this.root}/keys/$name; done`);
    this.write('signers', this.listing('alice') + this.listing('bob'));
    this.configure({ ...optedIn, ...config });
    this.run(`git add -A; git commit -qm 'opt in'; git push -q; git switch -qc topic
      git config --global push.default current; git config user.signingKey ${this.root}/keys/alice`);
    this.install();
  }

  listing(name: string) {
    return `${name}@example.com ${this.read(`${this.root}/keys/${name}.pub`).trim()}\n`;
  }

  /** Moves to a person's gated clone, which is made on first use. */
  as(name: 'alice' | 'bob' | 'eve') {
    this.cwd = `${this.root}/${name === 'alice' ? 'repo' : name}`;
    if (this.exists('.git')) return this;
    const clone = this.cwd;
    this.cwd = this.root;
    this.run(`git clone -q -c user.signingKey=${this.root}/keys/${name} ${this.origin} ${clone}`);
    this.cwd = clone;
    this.install();
    return this;
  }

  /** Reviews and commits what a script changes. */
  commit(script: string) {
    this.run(`${script}; review-gate review; git add -A; git commit -qm reviewed`);
  }

  /** The same, with a person's approval. */
  commitApproved() {
    expect(this.asPerson('review-gate approve').status).toBe(0);
    this.run('git add -A; git commit -qm approved');
  }

  /** Runs a script in a new clone that has no gate, as a server's merge button would. */
  onServer(script: string) {
    return this.run(`rm -rf ${this.root}/button; git clone -q ${this.origin} ${this.root}/button
      cd ${this.root}/button; ${script}`);
  }

  /** Someone changes main, on the server. */
  advanceMain(script = "sed -i '1s/$/ main/' a.js") {
    this.onServer(`${script}; git add -A; git commit -qm upstream; git push -q`);
  }

  /** A script that goes to a new clone with no gate, and none of the objects that no branch holds. */
  inCi(script: string, cloneOptions = '') {
    return `rm -rf ${this.root}/ci; git clone -q ${cloneOptions} file://${this.origin} ${this.root}/ci
      cd ${this.root}/ci; ${script}`;
  }

  verify(range = 'origin/main..origin/topic') {
    const { status, stdout, stderr } = this.try(this.inCi(`review-gate verify --json ${range}`));
    expect(stderr).toBe('');
    const report = JSON.parse(stdout);
    expect(status).toBe(report.state === 'satisfied' ? 0 : 1);
    return report;
  }

  /** What `verify` lists, as "state path". */
  uncovered(range?: string) {
    return this.verify(range).changes.map(({ state, path }) => `${state} ${path}`);
  }

  /** The names of the receipts on a remote, the oldest first. */
  receipts(remote = this.origin) {
    return this.run(`git -C ${remote} for-each-ref --format='%(refname)' refs/review-gate`)
      .split('\n')
      .filter(Boolean);
  }

  statement(ref = this.receipts().at(-1)) {
    return JSON.parse(this.run(`git -C ${this.origin} cat-file blob ${ref}:statement.json`));
  }

  /** Rewrites a receipt on the remote. The script runs in a folder with its two files. */
  tamper(script: string, ref = this.receipts().at(-1), name = ref) {
    this.run(`cd "$(mktemp -d)"; export GIT_DIR=${this.origin} GIT_WORK_TREE=. GIT_INDEX_FILE=$PWD.index
      git read-tree -u --reset ${ref}; ${script}; git add -A
      git update-ref ${name} "$(git commit-tree -m receipt "$(git write-tree)")"`);
  }

  /** A script for `tamper` that signs the statement anew. */
  signAs(name: string, namespace = 'review-gate-receipt') {
    return `rm statement.json.sig; ssh-keygen -q -Y sign -n ${namespace} -f ${this.root}/keys/${name} statement.json`;
  }

  override mask(text: string) {
    return super.mask(text.replace(/refs\/review-gate\/v\d\/[0-9a-f-]+/g, '<receipt>'));
  }
}

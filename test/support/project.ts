import { expect } from 'vitest';
import { shellWord } from '../../src/platform/words.js';
import { Sandbox } from './sandbox.js';

// Keeps each prompt. It gives the scripted answer if there is one; otherwise it raises a blocker on
// an added line FAULT, and else resolves every finding that it was shown.
const reviewer = `
prompt=$(mktemp "$1/prompts/$(date +%s%N)-XXXX")
cat > "$prompt"
[ -f "$1/during" ] && . "$1/during"
[ -f "$1/answer" ] && exec cat "$1/answer"
if grep -q '^+FAULT' "$prompt"; then
  echo '{"findings":[{"severity":"blocker","file":"a.js","line":21,"title":"Planted fault","detail":"Take it out."}]}'
else
  echo "{\\"findings\\":[],\\"resolved\\":[$(grep -o 'F-[0-9a-f]\\{8\\}' "$prompt" | sed 's/.*/"&"/' | paste -sd, -)]}"
fi`;

interface Options {
  /** Merged into a config that names the scripted reviewer. */
  config?: object;
  /** Extra arguments of `git init`. */
  init?: string;
  /** Whether to install the gate. */
  gated?: boolean;
}

/** A repository with a.js, b.js, src/c.js and README.md, pushed to a remote, with a scripted reviewer. */
export class Project extends Sandbox {
  private serial = 0;

  constructor({ config = {}, init = '', gated = true }: Options = {}) {
    super();
    this.program('scripted-reviewer', reviewer);
    this.run(`mkdir prompts && git init -q ${init} repo && git init -q --bare ${init} origin.git`);
    this.cwd = this.path('repo');
    this.configure(config);
    this.run(`mkdir src; seq 1 20 > a.js; seq 21 40 > b.js; echo c > src/c.js; echo docs > README.md
      git add -A; git commit -qm first; git remote add origin ${this.root}/origin.git; git push -qu origin main`);
    if (gated) this.install();
  }

  install() {
    this.run('review-gate init --yes --agent none');
  }

  configure(config: object) {
    const command = ['scripted-reviewer', this.root];
    this.write('.review-gate.json', `${JSON.stringify({ reviewer: { command }, ...config })}\n`);
  }

  /** Adds a line to a file. By default it is one that no file has had. */
  edit(file = 'a.js', line = `edit${++this.serial}`) {
    this.run(`echo ${shellWord(line)} >> ${shellWord(`./${file}`)}`);
  }

  /** Runs a review that has to end satisfied. */
  review(args = '') {
    this.run(`review-gate review ${args}`);
  }

  /** Edits, reviews and commits. */
  land(file = 'a.js') {
    this.edit(file);
    this.review();
    this.run('git add -A && git commit -qm landed');
  }

  /** Commits everything as a client that runs no hooks would. */
  smuggle() {
    this.run(`git add -A
      git commit-tree -p HEAD -m smuggled "$(git write-tree)" > ../smuggled
      mv ../smuggled "$(git rev-parse --git-path "$(git symbolic-ref HEAD)")"`);
  }

  /** Someone without the gate runs a script in a clone, commits and pushes. Then we fetch. */
  teammate(script: string) {
    this.run(`rm -rf ${this.root}/mate; git clone -q ${this.root}/origin.git ${this.root}/mate
      (cd ${this.root}/mate; ${script}; git add -A; git commit -qm theirs; git push -q origin HEAD); git fetch -q`);
  }

  /** What the reviewer answers from now on. With nothing, it goes back to its own judgement. */
  answer(answer?: object | string) {
    if (answer === undefined) this.run(`rm -f ${this.root}/answer`);
    else this.write(`${this.root}/answer`, typeof answer === 'string' ? answer : JSON.stringify(answer));
  }

  /** A script that the reviewer sources before it answers. `$prompt` names the file with its prompt. */
  duringReview(script: string) {
    this.write(`${this.root}/during`, script);
  }

  /** The prompts that the reviewer was sent since the last call, in order. */
  takePrompts() {
    const files = this.run(`find ${this.root}/prompts -type f | sort`).split('\n').filter(Boolean);
    const prompts = files.map((file) => this.read(file));
    this.run(`rm -f ${this.root}/prompts/*`);
    return prompts;
  }

  /** The added and removed lines in those prompts that are one plain word. */
  takeChangedLines() {
    return this.takePrompts()
      .join()
      .match(/^[-+][a-z0-9]+$/gm);
  }

  status(args = '') {
    return JSON.parse(this.try(`review-gate status --json ${args}`).stdout);
  }

  /** Runs a command in a terminal, typing `keys` once it asks a question. A list answers several. */
  asPerson(command: string, keys: string | string[] = 'y') {
    const screen = `${this.root}/screen`;
    const isDone = `grep -qa '^Script done' ${screen}`;
    const answers = [keys]
      .flat()
      .map(
        (answer, index) =>
          `until [ "$(grep -ca '?25l' ${screen})" -gt ${index} ] || ${isDone}; do sleep 0.05; done; printf %s ${shellWord(answer)}`,
      );
    const typist = [...answers, `until ${isDone}; do sleep 0.05; done`].join('\n');
    return this.try(`: > ${screen}; (${typist}) | script -qefc ${shellWord(command)} ${screen}`);
  }

  /** Expects the gate to refuse the command, with no branch moved here or on the remote. Returns the refusal. */
  refuses(command: string) {
    const refs = () =>
      this.run(
        `git for-each-ref refs/heads; git -C ${this.root}/origin.git for-each-ref refs/heads refs/tags`,
      );
    const before = refs();
    const { status, stderr } = this.try(command);
    expect(status, `\`${command}\` should be refused`).not.toBe(0);
    expect(stderr).toContain('review-gate: ');
    expect(refs()).toBe(before);
    return stderr;
  }

  allows(command: string) {
    const { status, stderr } = this.try(command);
    expect({ command, status, stderr: status === 0 ? '' : stderr }).toEqual({
      command,
      status: 0,
      stderr: '',
    });
  }

  /** Expects a refusal, and that the command which it prints is the whole way out. */
  refusesUntilReviewed(command: string, retry = command) {
    const next = printedCommand(this.refuses(command));
    this.allows(next);
    this.allows(retry);
    return this.mask(next);
  }
}

/** The command that a message ends on. */
export function printedCommand(message: string) {
  return [...message.matchAll(/:\n {2}(\S.*)\n(?! )/g)].at(-1)?.[1] ?? `no command in: ${message}`;
}

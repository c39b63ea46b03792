import { withDir } from 'tmp-promise';
import { chalk } from 'zx';
import { bundle } from './bundle.js';
import { scratchRepository } from './scratch-repository.js';

// It stands in for a model, so that the demo needs no account. All else is the real program.
const reviewer = `
prompt=$(cat)
case $prompt in
*'+  return items[items.length];'*)
  echo '{"findings":[{"severity":"major","file":"last.js","line":2,"title":"Reads past the end","detail":"The last index is length - 1, so this is always undefined."}]}' ;;
*)
  echo "{\\"findings\\":[],\\"resolved\\":[$(echo "$prompt" | grep -o 'F-[0-9a-f]\\{8\\}' | sed 's/.*/"&"/')]}" ;;
esac`;

const write = (index: string): string =>
  `printf 'export function last(items) {\\n  return items[${index}];\\n}\\n' > last.js`;

const steps: [remark: string, command: string, passes: boolean][] = [
  ['Install the gate.', 'review-gate init --yes --agent none', true],
  ['Write some code.', `${write('items.length')} && git add last.js`, true],
  ['It has not been reviewed, so the commit is refused.', 'git commit -m "Add last"', false],
  ['Skipping the hooks does not help.', 'git commit --no-verify -m "Add last"', false],
  ['The reviewer finds a fault.', 'review-gate review', false],
  [
    'Fix it. The second round sends only the fix and the open finding.',
    `${write('items.length - 1')} && git add last.js && review-gate review`,
    true,
  ],
  ['Now the commit holds only what was reviewed.', 'git commit -m "Add last"', true],
];

await bundle();
await withDir(
  async ({ path: home }) => {
    const { sh } = scratchRepository(home, reviewer);
    sh('git add -A && git commit -qm "Start"');
    for (const [remark, command, passes] of steps) {
      console.log(`\n${chalk.dim(`# ${remark}`)}\n${chalk.bold(`$ ${command}`)}`);
      const { ok, stdout } = sh(`exec 2>&1; ${command}`, { mayFail: true });
      process.stdout.write(stdout);
      if (ok !== passes) throw new Error(`That step should have ${passes ? 'passed' : 'been refused'}.`);
    }
  },
  { unsafeCleanup: true },
);

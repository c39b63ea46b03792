import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { assess } from '../../src/check/assess.js';
import { withSession } from '../../src/check/session.js';
import { takeToolUse } from '../../src/review/tools/folder.js';
import { prepareTools } from '../../src/review/tools/index.js';
import { writeBaselines } from './baselines.js';
import { milliseconds, type Result, timeInTurns } from './measure.js';
import type { BenchProject } from './project.js';

const server = path.join(import.meta.dirname, '../../dist/tools.cjs');
const handshake = '{"id":1,"method":"initialize"}\n{"id":2,"method":"tools/list"}\n';

/** The start of the reviewer's server, and its searches against `git grep` on the same commit. */
export async function benchTools(project: BenchProject, runs: number): Promise<Result[]> {
  const { top, env, files, edit, sh } = project;
  const folder = path.join(top, '../tools');
  edit(10);
  await withSession({ cwd: top, env }, async (session) =>
    (await prepareTools(session, await assess(session))).writeTo(folder),
  );
  sh('git commit-tree -m edited "$(git add -u; git write-tree)" > .git/EDITED_HEAD');

  writeBaselines(path.dirname(top));
  const { N, up } = await timeInTurns(
    project,
    { N: { argv: ['node', '../empty.cjs'] }, up: { argv: ['node', server, folder], input: handshake } },
    runs,
  );
  const results = [compared('the tools are listed, against an empty Node script', [up, N], 3)];

  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [server, folder], env }));
  const searches = {
    'a word in ten files': ['edit 1 '],
    'a regular expression': ['/\\* edit [0-9]+ \\*/'],
    'a word in many files': ['file1'],
    'a word, under a glob': ['edit 1 ', `*${path.extname(files[0] ?? '')}`],
  };
  for (const [name, [pattern = '', glob]] of Object.entries(searches)) {
    const search = async (): Promise<void> => {
      const { content } = await client.callTool({ name: 'search', arguments: { pattern, glob } });
      if (!takeToolUse(folder)?.files.length)
        throw new Error(`Nothing was found: ${JSON.stringify(content)}`);
    };
    const grep = { argv: ['git', 'grep', '-nE', pattern, 'EDITED_HEAD', '--', glob ?? '.'] };
    const times = await timeInTurns(project, { search, grep }, Math.min(runs, 5));
    results.push(compared(`\`search\` for ${name}, against \`git grep\``, [times.search, times.grep], 1.3));
  }
  await client.close();
  return results;
}

function compared(name: string, [ours, baseline]: [number, number], limit: number): Result {
  return {
    name,
    ratio: ours / baseline,
    limit,
    detail: `${milliseconds(ours)} against ${milliseconds(baseline)}`,
  };
}

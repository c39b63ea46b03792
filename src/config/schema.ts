import * as v from 'valibot';
import { markdownGlob } from '../gate/exempt.js';
import { severities } from '../gate/finding.js';

export const vendorClis = ['codex', 'claude', 'gemini'] as const;

const text = v.pipe(v.string('text'), v.nonEmpty('text that is not empty'));
const texts = v.array(text, 'a list');
const argv = v.pipe(texts, v.nonEmpty('a program and its arguments'));
const atLeastOne = v.pipe(v.number('a number'), v.integer('a whole number'), v.minValue(1, '1 or more'));
const repositoryPath = v.pipe(
  text,
  v.regex(
    /^(?!\/|[A-Za-z]:)(?!(.*\/)?(\.\.|\.git)(\/|$))[^\\\n]*$/,
    'a path inside the worktree, with forward slashes',
  ),
);
const vendorCli = v.picklist(vendorClis);
const seconds = v.optional(
  v.pipe(v.number('a number of seconds'), v.gtValue(0, 'a number of seconds above 0')),
);

function section<const Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, string> {
  return v.strictObject(entries, 'an object');
}

function described<const Schema extends v.GenericSchema>(
  description: string,
  schema: Schema,
): v.SchemaWithPipe<readonly [Schema, v.DescriptionAction<v.InferOutput<Schema>, string>]> {
  return v.pipe(schema, v.description(description));
}

const reviewerForms = [
  vendorCli,
  section({ use: vendorCli, model: v.optional(text), timeout: seconds }),
  section({ command: argv, timeout: seconds }),
] as const;
const reviewerFault = '"codex", "claude", "gemini", {"use": NAME} or {"command": [PROGRAM, …]}';
const reviewers = v.pipe(
  v.array(v.union(reviewerForms, reviewerFault), 'a list'),
  v.nonEmpty('a list of one reviewer or more'),
);

const glob = v.pipe(
  text,
  v.regex(
    /^(?!!?\s*$)(?!!?(.*\/)?\.\.(\/|$))[^\\\n]{1,1000}$/,
    'a glob inside the worktree, with forward slashes',
  ),
);
const rule = section({
  paths: described(
    'Globs or folders, from the top of the repository. A leading ! takes files back.',
    v.pipe(v.array(glob, 'a list'), v.nonEmpty('a list of one glob or more')),
  ),
  blockOn: v.optional(described('The least severity that blocks here.', v.picklist(severities))),
  reviewers: v.optional(described('Each of these has to cover the whole change.', reviewers)),
  approvals: v.optional(described('How many people have to approve, for `verify` to pass.', atLeastOne)),
  approvers: v.optional(described('The principals of the signers file whose approvals count.', texts)),
});

/** The keys of `.review-gate.json`. The published JSON Schema is generated from this. */
export const configSchema = section({
  $schema: v.optional(v.string('text')),
  reviewer: v.optional(
    described(
      'Who reviews, or a list in which the next stands in for one that is unavailable. By default an installed CLI, of another vendor than the calling agent if there is one.',
      v.union([reviewers, ...reviewerForms], reviewerFault),
    ),
  ),
  context: v.optional(
    described(
      'What a reviewer may read: "repository" is any tracked file that is no secret, and "diff" is its prompt alone.',
      v.picklist(['repository', 'diff']),
    ),
    'repository',
  ),
  observe: v.optional(
    described(
      'Outside reviews that count: MCP tools, subagents, and scripts that call `hook post-review`.',
      section({
        tools: v.optional(texts, []),
        subagents: v.optional(texts, []),
        scripts: v.optional(v.boolean('true or false'), false),
      }),
    ),
    {},
  ),
  blockOn: v.optional(described('The least severity that blocks.', v.picklist(severities)), 'major'),
  passes: v.optional(
    described('Reviews that each change needs. One with no findings is always enough.', atLeastOne),
    1,
  ),
  maxRounds: v.optional(
    described('Rounds in a row with blocking findings before a person is asked.', atLeastOne),
    5,
  ),
  exempt: v.optional(described('Globs of files that need no review. A leading ! takes files back.', texts), [
    markdownGlob,
  ]),
  generated: v.optional(
    described(
      'Globs of files that a reviewer is given by name and size. A leading ! takes files back.',
      texts,
    ),
    [],
  ),
  rules: v.optional(
    described('More for some paths. Every rule that matches applies.', v.array(rule, 'a list')),
  ),
  checkpoints: v.optional(
    described(
      'Which commits may go in unreviewed, as debt that stops the push.',
      v.picklist(['off', 'wip', 'all']),
    ),
    'off',
  ),
  match: v.optional(
    described(
      '"exact" also needs the whole fingerprint to equal a review\'s.',
      v.picklist(['content', 'exact']),
    ),
    'content',
  ),
  mode: v.optional(
    described('"advise" prints the same messages and refuses nothing.', v.picklist(['block', 'advise'])),
    'block',
  ),
  format: v.optional(described('A formatter to run on the changed files before a review.', argv)),
  instructions: v.optional(
    described(
      'Files that are given to the reviewer: names or globs, from the top and from each folder above a changed file.',
      v.array(repositoryPath, 'a list'),
    ),
    ['AGENTS.md', 'REVIEW.md', 'CLAUDE.md'],
  ),
  plan: v.optional(
    described(
      'Skills that an agent may not start until the plan has been reviewed.',
      section({ before: v.optional(texts, []), passes: v.optional(atLeastOne, 1) }),
    ),
  ),
  ledger: v.optional(described('The deferred-work ledger.', repositoryPath), 'docs/deferred-work.md'),
  receipts: v.optional(
    described(
      'Sign a receipt for each push. `signers` is a tracked allowed-signers file.',
      section({
        signers: repositoryPath,
        findings: v.optional(
          described('"full" also publishes the text of findings and reasons.', v.picklist(['brief', 'full'])),
        ),
        bots: v.optional(described('Principals of the signers file that are not people.', texts)),
        branches: v.optional(
          described(
            'Globs of the branches that `pre-receive` verifies, beside the default one.',
            v.array(glob, 'a list'),
          ),
        ),
      }),
    ),
  ),
});

export type Config = v.InferOutput<typeof configSchema>;

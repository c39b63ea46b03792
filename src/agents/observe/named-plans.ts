import fs from 'node:fs';
import path from 'node:path';
import type { Session } from '../../check/session.js';
import type { Config } from '../../config/schema.js';
import { relativeWithSlashes } from '../../platform/paths.js';
import { homeFolder } from '../../platform/programs/environment.js';
import { wordsIn } from './call-input.js';

const document = /^(?!\w+:\/\/)(.+\.(?:md|mdx|markdown|txt|rst|adoc))(?:[:#][\w-]*)?$/i;
// What a prompt points at for background, and what the reviewer is asked to write.
const background =
  /(^|\/)((agents|claude|gemini|skill|readme|changelog|contributing)(\.[^/]*)?\.md|(requirements[^/]*|cmakelists)\.txt)$|(^|\/)\.context\/(codex-reviews\/|gate-)/i;
const likelyNames = [/(?<![a-z])plans?(?![a-z])/i, /(?<![a-z])(spec|design|rfc|proposal)s?(?![a-z])/i];

/** The documents that some texts name, as absolute paths. They need not exist. */
export function documentsIn({ cwd, env, repo }: Session, texts: string[], config: Config): string[] {
  const own = [...config.instructions, config.ledger].map((name) => path.join(repo.top, name));
  const files = texts
    .flatMap(namesIn)
    .flatMap((name) => document.exec(name)?.[1] ?? [])
    .map((name) => path.resolve(cwd, name.startsWith('~/') ? `${homeFolder(env)}${name.slice(1)}` : name));
  return [...new Set(files)].filter((file) => !own.includes(file) && !background.test(file));
}

/** A plan cites its spec, and both cite other documents. So the plan is the one most like a plan by its name. */
export function likeliestPlans(
  { repo }: Session,
  documents: string[],
  { plan }: Pick<Config, 'plan'>,
): string[] {
  const ranks = likelyNames.map((name) =>
    documents.filter((file) => name.test(relativeWithSlashes(repo.top, file))),
  );
  return ranks.find((files) => files.length > 0) ?? (plan ? documents : []);
}

/** A word that reads as the name of a plan and leads to no file. */
export function missingPlan(session: Session, texts: string[], config: Config): string | undefined {
  const words = documentsIn(session, texts.flatMap(wordsIn), config);
  return likeliestPlans(session, words, { plan: undefined }).find((file) => !fs.existsSync(file));
}

/** A name with a space in it is in quotes, or is all of the text. */
function namesIn(text: string): string[] {
  const quoted = [...text.matchAll(/(["'`])([^"'`\n]{1,1024})\1/g)].map((match) => match[2] as string);
  return [...(text.length < 1024 ? [text.trim()] : []), ...quoted, ...wordsIn(text)];
}

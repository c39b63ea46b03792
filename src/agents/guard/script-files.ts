import path from 'node:path';
import { ifPossible } from '../../platform/errors.js';
import { type Call, isKnown, pathFrom, programName } from '../shell/call.js';
import { realPath, textIn } from '../shell/folders.js';
import { Arguments } from '../shell/options.js';
import { recipesOf } from './recipes.js';
import { mentionedIn } from './submission.js';
import { interpreter, planOfProgram } from './unread-code.js';

export interface Script {
  text: string;
  cwd: string;
}

/**
 * Finds the scripts, package scripts and recipes that a line runs. Each is given once, as it may run itself.
 * Gemini would let us rewrite the line to bring git's hooks back instead, but it then holds the user's
 * permission rules against the new line: what they allow is refused, and some of what they deny is run.
 */
export class ScriptFiles {
  private readonly written = new Map<string, string>();
  private readonly given = new Set<string>();

  runBy(call: Call): Script[] {
    const { words, cwd, outputs, input, text } = call;
    if (!isKnown(cwd)) return [];
    // A script that the line itself writes is not on disk yet.
    for (const file of outputs) this.written.set(realPath(pathFrom(cwd, file)), `${text}\n${input}`);
    const isPackageManager = /^(npm|pnpm|yarn|bun)$/.test(programName(words[0]));
    const scripts = isPackageManager ? packageScripts(call) : [...recipesOf(call), ...this.scriptFile(call)];
    return scripts.filter((script) => {
      const key = JSON.stringify(script);
      return !this.given.has(key) && this.given.add(key);
    });
  }

  private scriptFile({ words: [program = '', ...args], cwd }: Call): Script[] {
    const isInterpreted = interpreter.test(programName(program));
    const takesFile = isInterpreted || program === 'source' || program === '.';
    const name = takesFile ? args.find((word) => !word.startsWith('-')) : program;
    if (!name || !isKnown(name)) return [];
    const file = realPath(pathFrom(cwd, name));
    const written = this.written.get(file);
    const text = written ?? textIn(file) ?? '';
    const isShell = /\.(ba|z)?sh$/.test(name) || /^#!.*\b(ba|da|z|k)?sh\b/m.test(text);
    const isProgram = isInterpreted || name.includes('/');
    const mentioned = isShell ? mentionedIn(text) : isProgram && planOfProgram(text);
    if (!mentioned) return [];
    return [{ text: written || !isShell ? `git ${mentioned.kind}` : text, cwd }];
  }
}

/** `npm version` and `npm publish` run the scripts of those names too, with their `pre` and `post`. */
function packageScripts({ words, cwd }: Call): Script[] {
  const read = new Arguments(words.slice(1), 'C|dir= cwd= prefix= F|filter= w|workspace=');
  const [first = '', second] = read.operands;
  const name = /^run(-script)?$/.test(first) ? second : first;
  for (let folder = realPath(pathFrom(cwd, read.value('dir', 'cwd', 'prefix') ?? '.')); ; ) {
    const manifest = textIn(path.join(folder, 'package.json'));
    if (manifest !== undefined) {
      const scripts = ifPossible(() => JSON.parse(manifest.trim()).scripts);
      const texts: unknown[] = [`pre${name}`, `${name}`, `post${name}`].map((key) => scripts?.[key]);
      return texts.filter((text) => typeof text === 'string').map((text) => ({ text, cwd: folder }));
    }
    if (folder === path.dirname(folder)) return [];
    folder = path.dirname(folder);
  }
}

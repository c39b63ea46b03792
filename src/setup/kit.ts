import fs from 'node:fs';
import path from 'node:path';
import { usageError } from '../platform/errors.js';
import type { Settings } from './starter-config.js';

const defaultFloor = 3;
const reviewTool = 'mcp__codex__review';
const largest = 10_000;

export interface Kit {
  settings: Settings;
  /** What became of each of its files. */
  notes: string[];
}

/** The settings of dev-workflow-kit's shell gate, as ours. Nothing, if the project has none. */
export function readKit(top: string): Kit | undefined {
  const [on, off, floor, tools] = ['on', 'off', 'floor', 'tools'].map((ending) => readKnob(top, ending));
  if ([on, off, floor, tools].every((knob) => knob === undefined)) return undefined;

  const passes = floor?.trim() ? floorIn(floor) : defaultFloor;
  const observed = [...new Set([reviewTool, ...toolsIn(tools ?? '')])];
  return {
    settings: {
      checkpoints: 'wip',
      passes,
      observe: { tools: observed },
      ...(off !== undefined && { mode: 'advise' }),
    },
    notes: [
      "Carried over dev-workflow-kit's gate, whose files are left as they were:",
      `  passes: ${passes}, ${floor?.trim() ? `from ${knobFile('floor')}` : 'its default floor'}`,
      '  checkpoints: WIP commits go in unreviewed, and stop the push',
      `  observe: ${observed.join(', ')}`,
      ...(off === undefined ? [] : [`  mode: advise, so nothing is refused, because of ${knobFile('off')}`]),
    ],
  };
}

function floorIn(text: string): number {
  if (/^0*[1-9]\d{0,3}$/.test(text.trim())) return Number(text);
  throw fault('floor', 'does not hold a whole number from 1 to 9999');
}

function toolsIn(text: string): string[] {
  return text.split(/\r\n|[\r\n]/).flatMap((line, index) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const name = /^\s*(?:review|exec)Tool\s*=\s*(["']?)(mcp__[\w-]+)\1\s*$/i.exec(line)?.[2];
    if (name) return name;
    throw fault('tools', `has neither reviewTool=mcp__… nor execTool=mcp__… on line ${index + 1}`);
  });
}

function readKnob(top: string, ending: string): string | undefined {
  const file = path.join(top, knobFile(ending));
  if (!fs.existsSync(file) || !fs.statSync(file).isFile()) return undefined;
  // For these two, being there is all that counts.
  if (ending === 'on' || ending === 'off') return '';
  if (fs.statSync(file).size > largest) throw fault(ending, `is over ${largest} bytes long`);
  const content = fs.readFileSync(file);
  if (content.includes(0)) throw fault(ending, 'is not UTF-8 text (it may have been saved as UTF-16)');
  return new TextDecoder().decode(content);
}

function fault(ending: string, cause: string): Error {
  return usageError(`${knobFile(ending)} ${cause}.`, 'Mend it or delete it, then try again.');
}

function knobFile(ending: string): string {
  return `.context/codex-gate.${ending}`;
}

import { type Call, isKnown, pathFrom, programName } from '../shell/call.js';
import type { Gates } from './gates.js';
import { ownArguments } from './own-commands.js';

const inertPrograms = new Set(
  `: [ alias basename cat cd cut date declare diff dirname echo egrep exit export false file find grep head
  hostname id jq local ls nl popd printf pushd pwd readlink readonly realpath rg set shift sleep stat tail test
  tr true type uname unset wc which whoami get-childitem get-content pop-location push-location set-location
  write-host write-output`.split(/\s+/),
);

/** Whether a call, other than git's, surely leaves the files, the index and the records as they are. */
export function isInert(call: Call, gates: Gates): boolean {
  const { words, outputs, cwd } = call;
  const [program] = words;
  if (program === undefined) return outputs.every((file) => isKnown(file) && !gates.at(pathFrom(cwd, file)));
  const own = ownArguments(call);
  if (own) return /^(status|findings|fingerprint|log|-.*)$/.test(own[0] ?? 'status');
  return /^((\/usr)?\/bin\/)?[^/]+$/.test(program) && inertPrograms.has(programName(program));
}

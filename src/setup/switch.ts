import fs from 'node:fs';
import { type Place, type Session, withSession } from '../check/session.js';
import { ownCommand } from '../messages/own-command.js';
import { usageError } from '../platform/errors.js';
import { requirePerson } from '../platform/person.js';
import { mark } from '../state/files.js';
import { isInstalled } from '../state/installation.js';
import { deadHooks } from '../wiring/live.js';

/** Silences the gate in this clone. Reviews are still recorded. Returns a line to print. */
export function switchOff(place: Place = {}): Promise<string> {
  return withSession(place, async (session) => {
    requirePerson(session.env, 'switch the gate off', `${ownCommand(session)} off`);
    requireInstalled(session);
    mark(session.layout.off);
    return `The gate is off in this clone. Switch it on again: ${ownCommand(session)} on`;
  });
}

export function switchOn(place: Place = {}): Promise<string> {
  return withSession(place, async (session) => {
    requireInstalled(session);
    fs.rmSync(session.layout.off, { force: true });
    return (await deadHooks(session.git)).length === 0
      ? 'The gate is on.'
      : `The gate is on, but git does not run all of its hooks. Find out why: ${ownCommand(session)} doctor`;
  });
}

function requireInstalled(session: Session): void {
  if (isInstalled(session.layout)) return;
  throw usageError('The gate is not installed in this clone.', `Install it: ${ownCommand(session)} init`);
}

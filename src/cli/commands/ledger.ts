import type { AddCommands } from '../program.js';

export const addLedgerCommands: AddCommands = () => {};

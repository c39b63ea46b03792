import type { AddCommands } from '../program.js';

export const addVerifyCommands: AddCommands = () => {};

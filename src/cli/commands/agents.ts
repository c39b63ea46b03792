import type { AddCommands } from '../program.js';

export const addAgentCommands: AddCommands = () => {};

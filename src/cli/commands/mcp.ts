import type { AddCommands } from '../program.js';

export const addMcpCommands: AddCommands = () => {};

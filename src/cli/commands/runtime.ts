import type { Command } from "commander";

export function addRuntimeCommands(_program: Command): void {}

import type { Command } from "commander";

export function addArchitectureCommands(_program: Command): void {}

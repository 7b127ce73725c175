import { formatNumber } from "../model/wording";
import { timings } from "../platform/timings";
import { columns, notice } from "./output";

export function printTimings(): void {
  const milliseconds = (value: number): string => `${formatNumber(Math.round(value))} ms`.padStart(10);
  const rows = timings().map(([phase, { wallMs, cpuMs }]) => [
    phase,
    milliseconds(wallMs),
    `${milliseconds(cpuMs)} of CPU`,
  ]);
  for (const line of columns(rows)) notice(line);
  notice(`peak memory: ${formatNumber(Math.round(process.resourceUsage().maxRSS / 1024))} MB`);
}

/** mocha runs from its own command line and configuration, unchanged. `hooks.ts` joins it from inside. */
import { scriptRunner } from "../scripts/script-runner";

export const mocha = scriptRunner({
  name: "mocha",
  module: "mocha",
  programs: /^(_?mocha|ts-mocha)$/,
  configuration: /^\.mocharc\.\w+$/,
  optionsWithValue:
    /^(-[fgjnOprRstu]|--(require|import|(experimental-)?loader|config|package|project|reporter|reporter-options?|timeouts?|slow|ui|grep|fgrep|extension|file|ignore|exclude|spec|jobs|retries|globals?|node-option|watch-(files|ignore)))$/,

  start({ installed, program, options, targets, color }) {
    const { bin, version } = installed(program === "ts-mocha" ? program : "mocha");
    return { version, args: [bin, ...(color ? ["--color"] : []), ...options, ...targets] };
  },
});

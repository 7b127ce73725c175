// npm runs this after installing the dependencies, before packing, and when Callweave is installed from a git URL.
import { main, node } from "./commands.mjs";
import { writeThirdPartyNotices } from "./notices.mjs";

await main(() => {
  node(["esbuild.mjs"]);
  writeThirdPartyNotices();
});

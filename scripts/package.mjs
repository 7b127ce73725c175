import { main } from "./commands.mjs";
import { buildAfresh, packVsix } from "./vsix.mjs";

await main(async () => {
  buildAfresh();
  await packVsix();
});

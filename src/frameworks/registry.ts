import { fastapi } from "./fastapi";
import { flask } from "./flask";
import type { Framework } from "./framework";
import { pythonClients } from "./python-clients";

export const FRAMEWORKS: readonly Framework[] = [fastapi, flask, pythonClients];

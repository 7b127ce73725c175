import { click } from "./click";
import { django } from "./django";
import { fastapi } from "./fastapi";
import { flask } from "./flask";
import type { Framework } from "./framework";
import { pydantic } from "./pydantic";
import { pytest } from "./pytest";
import { pythonClients } from "./python-clients";
import { pythonScripts } from "./python-scripts";
import { celery, huey } from "./python-tasks";
import { sqlalchemy } from "./sqlalchemy";

export const FRAMEWORKS: readonly Framework[] = [
  celery,
  click,
  django,
  fastapi,
  flask,
  huey,
  pydantic,
  pytest,
  pythonClients,
  pythonScripts,
  sqlalchemy,
];

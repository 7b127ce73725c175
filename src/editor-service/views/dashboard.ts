import { buildDashboard } from "../../views/dashboard/dashboard";
import type { Dashboard } from "../../views/dashboard/dashboard-model";
import { pack, type Packed } from "../../views/packed";
import type { QueryContext } from "../protocol";

/** `isPartial` while history is still being read. */
export async function dashboard(context: QueryContext): Promise<{ dashboard: Packed<Dashboard>; isPartial: boolean }> {
  const built = await buildDashboard(context.project, context);
  return { dashboard: pack(built), isPartial: built.history.isPartial };
}

import { describeUnsure, type Unsure } from "../../src/model/unsure";
import { formatNumber } from "../../src/model/wording";
import { element } from "../support/dom";
import type { Actions } from "./actions";
import { link } from "./controls";
import { placeLabel } from "./view-index";

/** The places that may belong in a view, behind a line that counts them. Nothing where there are none. */
export function unsureList(unsure: Unsure | undefined, { open }: Actions, isOpen: boolean): HTMLElement[] {
  if (!unsure?.total) return [];
  const { places, total } = unsure;
  const rows = places.map(({ why, ...place }) =>
    element("li", {}, link(placeLabel(place), open && (() => open([place]))), ` ${why}`),
  );
  if (total > places.length) rows.push(element("li", {}, `and ${formatNumber(total - places.length)} more`));
  const summary = element("summary", {}, describeUnsure(total));
  return [element("details", { className: "unsure", open: isOpen }, summary, element("ul", {}, ...rows))];
}

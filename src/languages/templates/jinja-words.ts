/** What Django and Jinja bring themselves. A project's own version of one can go without breaking its users. */
import { setOf } from "./chains";

export const BUILT_IN_FILTERS = setOf(
  `add addslashes capfirst center cut date default default_if_none dictsort dictsortreversed divisibleby escape escapejs
  escapeseq filesizeformat first floatformat force_escape get_digit iriencode join json_script last length linebreaks
  linebreaksbr linenumbers ljust lower make_list phone2numeric pluralize pprint random rjust safe safeseq slice slugify
  stringformat striptags time timesince timeuntil title truncatechars truncatechars_html truncatewords truncatewords_html
  unordered_list upper urlencode urlize urlizetrunc wordcount wordwrap yesno abs attr batch capitalize count d e float
  forceescape format groupby indent int items list map max min reject rejectattr replace reverse round select selectattr
  sort string sum tojson trim truncate unique xmlattr`,
);

export const BUILT_IN_TAGS = setOf(
  `if elif else empty csrf_token cycle debug firstof ifchanged lorem now querystring regroup resetcycle spaceless url
  widthratio static trans translate plural pluralize language localize localtime timezone cache call do break continue`,
);

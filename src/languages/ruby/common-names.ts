/** Names of one word that Ruby's own classes, or those of most libraries, have methods of. */
const COMMON = `
  abs accept add address alive all ancestors append arity at backtrace begin between binding body bytes bytesize
  call capitalize captures cause ceil center chars chmod chomp chop chr chunk clamp clone closed code commit compact
  connect connection constants copy cover create cycle day default delete destroy dig dir div downto dump encode
  encoding end entries eof error errors even except exception execute exist exists exit extend fileno fill finish
  floor format get gets group headers host hour id include info intern key kill lambda lazy level lineno lines list
  ljust load lock log lstrip max member members merge method methods min mode month move mtime names negative next
  now odd offset options ord order owner pack parameters params parent parse path peek pid pluck port pos positive
  post prepend present printf product put query raise readline readlines receiver reload remove rename render
  request reset response rewind rindex rjust root rotate round rstrip run sample save scheme seek send set shuffle
  slice source squeeze start stat state status step stop store strftime string sub succ superclass sync tally tell
  text times title tr truncate tty type union unlink unpack upcase update upto uri url utc valid value wait warn
  where year zero zip zone`;

export const TELLTALE_NAME = new RegExp(`^(?!(?:${COMMON.trim().split(/\s+/).join("|")})[?!=]?$)[a-z]`);

/** What a project adds to one of these, any value may have. */
export const CORE_CLASS =
  /^(?:BasicObject|Object|Kernel|Module|Class|Comparable|Enumerable|String|Symbol|Numeric|Integer|Float|Array|Hash|Range|Time|Date|Proc|Regexp|IO|File|Exception|(?:Nil|True|False)Class)$/;

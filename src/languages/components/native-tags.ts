/** The elements of HTML, SVG and MathML. Vue takes any other tag for a component. */
const NATIVE = new Set(
  `html body base head link meta style title address article aside footer header hgroup h1 h2 h3 h4 h5 h6 nav section div
  dd dl dt figcaption figure picture hr img li main ol p pre ul a b abbr bdi bdo br cite code data dfn em i kbd mark q rp
  rt ruby s samp small span strong sub sup time u var wbr area audio map track video embed object param source canvas
  script noscript del ins caption col colgroup table thead tbody td th tr tfoot button datalist fieldset form input label
  legend meter optgroup option output progress select textarea details dialog menu summary template blockquote iframe
  search svg animate animateMotion animateTransform circle clipPath defs desc ellipse filter foreignObject g image line
  linearGradient marker mask metadata mpath path pattern polygon polyline radialGradient rect set stop switch symbol text
  textPath tspan use view math mi mn mo mrow ms mtext mfrac msqrt mroot msub msup mtable mtr mtd`.split(/\s+/),
);

export function isNativeTag(tag: string): boolean {
  return NATIVE.has(tag) || /^fe[A-Z]/.test(tag);
}

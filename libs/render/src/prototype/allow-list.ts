const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

export const HTML_TAGS = words(`
  a abbr address article aside b bdi blockquote br button caption cite code col colgroup dd del details dfn div
  dl dt em fieldset figcaption figure footer h1 h2 h3 h4 h5 h6 header hgroup hr i input ins kbd label legend li
  main mark meter nav ol optgroup option output p pre progress q s samp section select small span strong sub
  summary sup table tbody td textarea tfoot th thead time tr u ul var wbr`);

/** Shapes and text only: nothing that refers to another resource or leads back into HTML. */
export const SVG_TAGS = words('svg g path circle ellipse rect line polyline polygon text tspan');

export const SELECT_TAGS = words('option optgroup');

/** These keep their place in the layout and lose their behaviour. */
export const TAGS_MADE_PLAIN = words('form dialog search');

/** What these hold is not for reading, so it leaves with them. Any other unknown tag is unwrapped. */
export const TAGS_DROPPED_WHOLE = words(`
  script style template title iframe object embed applet noscript noembed noframes xmp plaintext audio video
  canvas datalist`);

/** No `data-*`: the viewer styles itself through those, which keeps its looks out of a screen's reach. */
export const GLOBAL_ATTRIBUTES = words('class style role title lang dir hidden');

export const HTML_ATTRIBUTES = words(`
  checked cols colspan datetime disabled high inputmode label low max maxlength min minlength multiple open
  optimum placeholder readonly required reversed rows rowspan scope selected size span start step value`);

export const SVG_ATTRIBUTES = words(`
  viewBox preserveAspectRatio width height d points x y x1 y1 x2 y2 cx cy r rx ry dx dy pathLength text-anchor
  dominant-baseline font-size font-weight opacity fill-opacity fill-rule stroke-opacity stroke-width
  stroke-linecap stroke-linejoin stroke-dasharray stroke-dashoffset vector-effect`);

/** SVG attributes whose values are CSS, where a URL could hide. */
export const SVG_CSS_ATTRIBUTES = words('fill stroke color transform');

export const COLOUR_ATTRIBUTES = words('fill stroke color bgcolor bordercolor stop-color flood-color');

export const ID_ATTRIBUTES = words(`
  id for headers aria-labelledby aria-describedby aria-controls aria-details aria-errormessage aria-owns
  aria-activedescendant aria-flowto`);

/** Harmless and common. Losing them changes nothing that a person sees, so it is not reported. */
export const IGNORED_ATTRIBUTES = words('xmlns focusable autocomplete novalidate method rel tabindex');

export const FIELD_TAGS = words('input select textarea');

export const INPUT_TYPES = words(`
  text search email tel url password number date time datetime-local month week checkbox radio range color file
  hidden button`);

/** Each also allows its longhands: `border` covers `border-top-color`. */
export const CSS_PROPERTY_FAMILIES = words(`
  accent align aspect background block border bottom box color column columns cursor display fill flex float
  font gap grid height inline inset justify left letter line list margin max min opacity order outline overflow
  padding place position right rotate row scale stroke table text top transform translate vertical visibility
  white width word z`);

export const CSS_COLOUR_FUNCTIONS = words('rgb rgba hsl hsla hwb lab lch oklab oklch color');

/** Arithmetic, layout and paint. None of them can load anything. */
export const CSS_FUNCTIONS = words(`
  var calc min max clamp minmax repeat fit-content color-mix light-dark linear-gradient radial-gradient
  conic-gradient repeating-linear-gradient repeating-radial-gradient translate translatex translatey rotate
  scale scalex scaley matrix cubic-bezier linear steps blur`);

/** Where the widget origin serves the libraries' files. */
export const LIBRARY_PATH = "/libraries/";

/** The public CDNs that a grant's `cdn` flag allows. */
export const CDN_ORIGINS = [
  "https://cdnjs.cloudflare.com",
  "https://cdn.jsdelivr.net",
  "https://unpkg.com",
  "https://esm.sh",
];

/** The npm names of what we serve, each as `NAME/global.js` and `NAME/module.js`. */
export const LIBRARIES = [
  "chart.js",
  "chartjs-plugin-annotation",
  "chartjs-plugin-datalabels",
  "chartjs-adapter-date-fns",
  "d3",
  "three",
  "mermaid",
  "katex",
  "tone",
  "lucide",
] as const;

type Library = (typeof LIBRARIES)[number];

/** How a file is used: by a classic script tag, or as an ES module. */
export type LibraryForm = "global" | "module";

export const KATEX_STYLES = "katex/styles.css";

/** The type of the script in which a widget declares queries. */
export const QUERIES_TYPE = "text/queries";

/** A frame's error when one of our own files did not arrive, which no change to its code mends. */
export const DOWNLOAD_FAILED = "A library could not be downloaded.";

/** Our own module that draws a widget's figures as SVG. Few frames ever need it. */
export const PICTURES = "pictures.js";

/** What comes before a package's name on each host. */
const HOST =
  /^(?:https?:)?\/\/(?:cdnjs\.cloudflare\.com\/ajax\/libs|(?:cdn|fastly)\.jsdelivr\.net\/(?:npm|gh\/[^/]+)|(?:www\.)?unpkg\.com|esm\.sh(?:\/v\d+|\/stable)?|esm\.run|cdn\.skypack\.dev)\/\*?/i;
const D3_SITE = /^(?:https?:)?\/\/d3js\.org\/(d3[\w-]*)\..*/;
const THREE_SITE = /^(?:https?:)?\/\/threejs\.org(?=\/build\/|\/examples\/js)/;

/** The packages that D3's bundle holds. Others named `d3-…`, such as d3-sankey, are not in it. */
const D3_PART =
  /^d3-(array|axis|brush|chord|color|contour|delaunay|dispatch|drag|dsv|ease|force|format|geo|hierarchy|interpolate|path|polygon|quadtree|random|scale|scale-chromatic|selection|shape|time|time-format|timer|transition|zoom)$/;

/**
 * The file of ours that stands for a CDN URL or a bare specifier, whichever version it asks for.
 * Every file is whole, or imports bare specifiers only, so it also runs from a `blob:` URL.
 *
 * @example resolveLibrary("https://unpkg.com/d3@7/dist/d3.min.js", "global") // "d3/global.js"
 */
export function resolveLibrary(specifier: string, form: LibraryForm): string | undefined {
  const bare = specifier
    .trim()
    .replace(D3_SITE, "$1")
    .replace(THREE_SITE, "three")
    .replace(HOST, "");
  const [address = ""] = bare.split(/[?#&]/);
  const [head = "", ...rest] = address.replace(/\/\+esm$/, "").split("/");
  const name = head.toLowerCase().replace(/@.*/, "").replace(D3_PART, "d3");
  const library = LIBRARIES.find((known) => known === name || `${known}.js` === name);
  if (!library) return undefined;

  const path = `/${rest.join("/")}`.replace(/\.m?js$/, "");
  if (path.endsWith(".css")) return library === "katex" ? KATEX_STYLES : undefined;
  if (/\.(json|woff2?|ttf|png|jpg|svg|glb|hdr|wasm)$|webgpu|\btsl\b/.test(path)) return undefined;
  const part = partOf(library, path);
  return `${library}/${form}${part ? `/${part}` : ""}.js`;
}

/** The add-on that a path names, for the libraries that have any. */
function partOf(library: Library, path: string): string | undefined {
  if (library === "katex") return /\/(auto-render|mhchem|copy-tex)\b/.exec(path)?.[1];
  if (library === "chart.js") return /\/(helpers)$/.exec(path)?.[1];
  if (library !== "three") return undefined;
  const addon = /\/(?:examples\/jsm?|addons)((?:\/[\w-][\w.-]*)+)$/.exec(path)?.[1];
  // Only three's bundled `libs` are named `.min`. Elsewhere it asks the CDN to minify.
  if (addon) return addon.slice(1).replace(/^(?!libs\/)(.*)\.min$/, "$1");
  if (path.endsWith("/addons")) return "Addons";
  // Models also invent places for the controls, as if cdnjs had them.
  const controls = /\/(\w+Controls)\b/.exec(path)?.[1];
  return controls && `controls/${controls}`;
}

const FONT = /font|typekit|rsms\.me|\.(woff2?|[ot]tf)\b/i;
const ICONS_OR_SCRIPT = /awesome|\bicons?\b|symbols|\.m?js\b/i;

/** A widget reads well without its web font, but not without its icon font. */
export function isWebFont(url: string): boolean {
  return FONT.test(url) && !ICONS_OR_SCRIPT.test(url);
}

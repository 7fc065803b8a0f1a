import type { MarkedToken, Token, Tokens } from "marked";
import { type ComponentChildren, h } from "preact";
import { CodeBlock } from "./code-block.tsx";

const drawAll = (tokens: Token[]) => tokens.map((token) => draw(token as MarkedToken));

/** A token as nodes. No string becomes markup, and nothing is fetched. */
export function draw(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "paragraph":
      return <p dir="auto">{drawAll(token.tokens)}</p>;
    case "heading":
      // The page's own title is the first level.
      return h(`h${Math.max(token.depth, 2)}`, { dir: "auto" }, drawAll(token.tokens));
    case "blockquote":
    case "strong":
    case "em":
      return h(token.type, null, drawAll(token.tokens));
    case "del":
      // Single tildes are ranges and approximations far more often than deletions.
      if (!token.raw.startsWith("~~")) return ["~", drawAll(token.tokens), "~"];
      return <del>{drawAll(token.tokens)}</del>;
    case "list":
      return h(
        token.ordered ? "ol" : "ul",
        { start: token.ordered ? token.start : undefined, dir: "auto" },
        drawAll(token.items),
      );
    case "list_item":
      return <li>{drawAll(token.tokens)}</li>;
    case "checkbox":
      return <input type="checkbox" checked={token.checked} disabled aria-label="Done" />;
    case "table":
      return <Table table={token} />;
    case "code":
      return <CodeBlock code={token.text} language={token.lang?.split(" ")[0]} />;
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      return <Link href={token.href}>{drawAll(token.tokens)}</Link>;
    case "image":
      // Loading it would tell its host whatever the model put in the address.
      return <Link href={token.href}>{token.text || token.href}</Link>;
    case "hr":
      return <hr />;
    case "br":
    case "html":
      return <br />;
    case "text":
      return token.tokens ? drawAll(token.tokens) : decodeEntities(token.text);
    case "escape":
      return token.text;
    case "space":
    case "def":
      return null;
  }
}

function Link({ href, children }: { href: string; children: ComponentChildren }) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return <>{children}</>;
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

function Table({ table }: { table: Tokens.Table }) {
  const row = (cells: Tokens.TableCell[]) => (
    <tr>
      {cells.map(({ header, align, tokens }) =>
        h(header ? "th" : "td", { style: { textAlign: align } }, drawAll(tokens)),
      )}
    </tr>
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls by keyboard
    <div class="table-scroll" tabIndex={0}>
      <table>
        <thead>{row(table.header)}</thead>
        <tbody>{table.rows.map(row)}</tbody>
      </table>
    </div>
  );
}

/** The browser knows every entity's name. It is shown nothing but the entity. */
function decodeEntities(text: string): string {
  return text.replace(
    /&#?\w{1,32};/g,
    (entity) => new DOMParser().parseFromString(`<body>${entity}`, "text/html").body.textContent,
  );
}

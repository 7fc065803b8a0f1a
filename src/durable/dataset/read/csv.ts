import Papa from "papaparse";
import { LIMITS } from "../../../protocol/limits.ts";
import { pastLimit, type Source, unreadable } from "./source.ts";
import { textOf } from "./text.ts";

/** Of two that fit alike, the earlier is less likely to be part of a value. */
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE_ROWS = 100;
const AMOUNT_WITH_COMMA = /^-?[\d.]+(,\d+)?$/;

export async function csvSource(file: Blob, encoding?: string): Promise<Source> {
  const { value: beginning = "" } = await linesOf(file, encoding).next();
  const delimiter = delimiterOf(beginning);

  return async (open) => {
    const sink = open({ delimited: true, decimalPoint: delimiter === "," });
    const parser = new Papa.Parser({ delimiter, newline: "\n" });
    let rest = "";
    let line = 1;

    function parse(padded: string, more: boolean): void {
      const text = withQuotesFirst(padded, delimiter);
      const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, more);
      const broken = errors.find(({ row = 0 }) => row < data.length);
      if (broken) {
        const where = `Row ${line + (broken.row ?? 0)}`;
        throw unreadable(`${where} has a quote (") that is not closed where its value ends.`);
      }
      const hasFormulas = text.includes('="');
      for (const cells of data) sink.row(hasFormulas ? cells.map(unwrapped) : cells, line++);
      rest = text.slice(meta.cursor);
      if (rest.length > LIMITS.rowChars) {
        throw pastLimit(
          `Row ${line}, which may lack a closing quote,`,
          LIMITS.rowChars,
          "characters",
        );
      }
    }

    for await (const text of linesOf(file, encoding)) parse(rest + text, true);
    parse(rest, false);
    sink.end();
  };
}

/** Exports write `="0073"`, so that a spreadsheet keeps the zeros. */
const unwrapped = (cell: string): string => cell.replace(/^\s*="([^"]*)"\s*$/, "$1");

/** Papa takes a value for quoted only if the quote comes first, and people type `a, "b, c"`. */
function withQuotesFirst(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  const edge = `[${delimiter}\\n]`;
  // Every quoted value is matched, so that none is searched inside. The last may be cut short.
  const quoted = new RegExp(`(^|${edge}) *("[^"]*(?:""[^"]*)*(?:"(?= *(?:${edge}|$))|$))`, "g");
  return text.replace(quoted, "$1$2");
}

/** The text with every line ending as `\n`, since one file may mix them. */
async function* linesOf(file: Blob, encoding?: string): AsyncGenerator<string, void> {
  let endedInReturn = false;
  for await (const text of textOf(file, encoding)) {
    const unsplit: string = endedInReturn && text.startsWith("\n") ? text.slice(1) : text;
    endedInReturn = text.endsWith("\r");
    yield unsplit.replace(/\r\n?/g, "\n");
  }
}

/** The one that cuts the most rows to one width. Papa's own guess is misled by a title. */
function delimiterOf(beginning: string): string {
  const [header = "", ...lines] = beginning.trim().split("\n", SAMPLE_ROWS);
  const isOneColumn =
    !/[\t;|,]/.test(header) && lines.every((line) => AMOUNT_WITH_COMMA.test(line));
  if (isOneColumn && lines.some((line) => line.includes(","))) return ";";

  const scores = DELIMITERS.map((delimiter) => {
    const config = { delimiter, newline: "\n" as const, preview: SAMPLE_ROWS };
    const rows = Papa.parse<string[]>(withQuotesFirst(beginning, delimiter), config).data.filter(
      (row) => row.join("").trim(),
    );
    const byWidth = Map.groupBy(rows, (row) => row.length);
    const alone = byWidth.get(1)?.length ?? 0;
    byWidth.delete(1);
    const alike = Math.max(0, ...Array.from(byWidth.values(), (group) => group.length));
    return alike > 1 || alike >= alone ? alike : 0;
  });
  const best = Math.max(...scores);
  return (best > 0 && DELIMITERS[scores.indexOf(best)]) || ",";
}

export type DateOrder = "dmy" | "mdy";

const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
/** As spreadsheets read a year of two digits. */
const LAST_YEAR_OF_THIS_CENTURY = 49;

const ISO_DAY = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])$/;
const TIME =
  /(?:T|,? +)(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d{1,9}))?)?\s?([ap]m)?\s?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$/i;

const YEAR_FIRST = /^(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?$/;
const DAY_THEN_NAME =
  /^(?:[a-z]{3,9},? )?(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- /](?<month>[a-z]{3,9})\.?,?[- /](?<year>\d{4}|\d\d)$/i;
const NAME_THEN_DAY =
  /^(?:[a-z]{3,9},? )?(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/i;
/** Nobody puts the month first with dots, and 1.2.10 is a version. */
const DOTTED = /^(?=\d\d\.\d\d\.|.*\d{4}$)(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?(?<year>\d{4}|\d\d)$/;

const PATTERNS = {
  dmy: [
    YEAR_FIRST,
    /^(?<day>\d\d?)[-/](?<month>\d\d?)[-/](?<year>\d{4}|\d\d)$/,
    DOTTED,
    DAY_THEN_NAME,
    NAME_THEN_DAY,
  ],
  mdy: [
    YEAR_FIRST,
    /^(?<month>\d\d?)[-/](?<day>\d\d?)[-/](?<year>\d{4}|\d\d)$/,
    DAY_THEN_NAME,
    NAME_THEN_DAY,
  ],
};

/**
 * A date as 2026-03-01, or as 2026-03-01T09:30:00 if it has a time. A time is kept as the file
 * writes it, unless it has an offset, which makes it UTC. The server's own zone plays no part.
 */
export function readDate(text: string, order: DateOrder): string | undefined {
  if (ISO_DAY.test(text)) return text;
  if (text.length > 60) return undefined;
  const time = TIME.exec(text);
  const day = dayOf(time ? text.slice(0, time.index) : text, order);
  if (!day || !time) return day;

  const [, hour, minute, second = 0, fraction = "", half, sign, hoursAhead = 0, minutesAhead = 0] =
    time;
  if (Number(hour) > (half ? 12 : 23)) return undefined;
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
  const offset = (sign === "-" ? -1 : 1) * (Number(hoursAhead) * 60 + Number(minutesAhead));
  const seconds = (hours * 60 + Number(minute) - offset) * 60 + Number(second);
  const whole = new Date(Date.parse(day) + seconds * 1000).toISOString().slice(0, 19);
  return Number(fraction) > 0 ? `${whole}.${fraction}` : whole;
}

export function hasOffset(text: string): boolean {
  return text.length > 16 && TIME.exec(text)?.[6] !== undefined;
}

function dayOf(text: string, order: DateOrder): string | undefined {
  for (const pattern of PATTERNS[order]) {
    const parts = pattern.exec(text)?.groups;
    if (!parts) continue;
    const { year = "", month = "", day = "" } = parts;
    const monthNumber =
      Number(month) || MONTHS.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
    const century = year.length === 4 ? "" : Number(year) > LAST_YEAR_OF_THIS_CENTURY ? "19" : "20";
    const daysInMonth = new Date(Date.UTC(Number(century + year), monthNumber, 0)).getUTCDate();
    if (monthNumber < 1 || monthNumber > 12 || Number(day) < 1 || Number(day) > daysInMonth)
      return undefined;
    return `${century}${year}-${String(monthNumber).padStart(2, "0")}-${day.padStart(2, "0")}`;
  }
  return undefined;
}

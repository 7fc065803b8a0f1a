const OPENING = /^\s*(```\w*(?=\W)|<!\[CDATA\[)/;
const OPENING_SO_FAR = /^\s*(`{0,2}|```\w*|<(!(\[[A-Z]*)?)?)$/;
/** What is held is read again with each chunk. */
const LONGEST_OPENING = 1000;
const CLOSING_SO_FAR = /(`{1,3}|\]{1,2}|\]\]>)\s{0,9}$/;

/**
 * Models now and then put a Markdown fence or a CDATA section around their code. The function that
 * comes back takes the code a chunk at a time, and gives it without that.
 */
export function unwrapper(): (chunk: string) => string {
  let isWrapped: boolean | undefined;
  let held = "";

  return (chunk) => {
    let code = held + chunk;
    held = code;
    if (isWrapped === undefined) {
      if (code.length < LONGEST_OPENING && OPENING_SO_FAR.test(code)) return "";
      isWrapped = OPENING.test(code);
      code = code.replace(OPENING, "");
    }
    held = (isWrapped && CLOSING_SO_FAR.exec(code)?.[0]) || "";
    return code.slice(0, code.length - held.length);
  };
}

/** Whether this is the bundle that the `vitrine` command runs, and not one of npm's scripts. */
export const IS_INSTALLED = import.meta.filename.endsWith(".js");

/** A mistake in how a command was called. It is shown without a stack trace. */
export class UsageError extends Error {}

/** Runs the body of a command, and turns a caller's mistake into a message and exit code 2. */
export async function runCommand(usage: string, main: () => Promise<void>): Promise<void> {
  if (process.argv.includes("--help")) return console.log(`Usage: ${usage}`);
  try {
    await main();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!(error instanceof UsageError || code?.startsWith?.("ERR_PARSE_ARGS"))) throw error;
    console.error(`${message}\nUsage: ${usage}`);
    process.exit(2);
  }
}

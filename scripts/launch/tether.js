// Loaded before a command, to end it when the launcher is gone, even by `kill -9`.
process.once("disconnect", () => process.exit(1));
process.channel?.unref();
// Processes that the command starts would otherwise inherit this file.
process.execArgv = [];

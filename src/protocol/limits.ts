const KB = 1024;
const MB = 1024 * KB;
const GB = 1024 * MB;
const SECOND = 1000;
const MINUTE = 60 * SECOND;
const DAY = 24 * 60 * MINUTE;

/**
 * Every limit of the product. Sizes named `Bytes` count UTF-8 bytes; `Chars` count UTF-16 units.
 * `node scripts/limits-page.ts` writes docs/limits.md from this table and its comments.
 */
export const LIMITS = {
  // Requests
  requestBytes: 2 * MB, // A JSON body
  jsonDepth: 64,
  messageChars: 100_000,
  widgetMessageChars: 16_000, // What a widget sends to the model
  titleChars: 200,
  conversationsPerPage: 50,

  // A tenant's allowance, unless the operator sets another
  monthlyBudgetUsd: 500,
  userDailyBudgetUsd: 25,
  turnsAtOnce: 1000, // In the whole tenant
  userTurnsAtOnce: 50,
  userRequestsPerMinute: 6000,
  storedBytes: 200 * GB, // In the whole tenant
  userStoredBytes: 5 * GB,

  // Budgets and usage
  usefulOutputTokens: 16_000, // A call waits rather than be given fewer
  leastOutputTokens: 256, // A call that cannot afford these is refused
  budgetWaitMs: 90 * SECOND, // For others' reservations to come back
  usageRangeDays: 366,
  usersPerUsageReport: 500, // The CSV export has no such limit

  // Tenants
  nameChars: 200,
  userChars: 256,
  instructionsChars: 20_000,
  listEntries: 30, // Of models, origins or domains
  keysPerTenant: 50,
  auditEntries: 100_000, // Then old sign-ins and links make way
  rowsPerPage: 100,
  deletionsAtOnce: 25,
  resumeDeletionMs: 10 * SECOND,
  sweepMs: DAY, // Between sweeps for conversations past retention

  // Credentials
  credentialChars: 2048,
  secretChars: 32,
  tokenSeconds: 3600,
  sessionSeconds: 7 * 86_400,
  operatorSessionSeconds: 8 * 3600,
  oidcAttemptSeconds: 600,
  invitationMs: 7 * DAY,
  policyCacheMs: 20 * SECOND, // Until a change to a tenant binds every isolate
  policyRecheckMs: 1 * SECOND,
  strangerRequestsPerMinute: 1200, // Sign-ins and refused credentials, from one address

  // A turn
  stepsPerTurn: 12, // A step is one request to the model
  callsPerStep: 24,
  outputTokensPerStep: 64_000,
  outputBytesPerStep: 1536 * KB,
  attemptsPerStep: 3, // After passing faults
  cutOffsPerTurn: 2, // Responses that run past `max_tokens`
  recoveriesPerTurn: 5, // Restarts that a turn survives
  modelSilenceMs: 3 * MINUTE, // Then the request counts as failed
  retryWaitMs: 20 * SECOND, // A longer `Retry-After` from the model ends the turn
  stepMs: 30 * MINUTE,
  toolErrorChars: 4000, // Of an error that goes back to the model
  compactionsPerStep: 2,
  compactAtTokens: 200_000, // Or three quarters of the model's context

  // The model's prose
  proseDepth: 32, // Of lists, quotes and emphasis; deeper prose is shown as plain text
  unpairedMarksPerParagraph: 50, // Then `*`, `_` and `~` are text in the rest of it

  // Blocks
  blocksPerAnswer: 7,
  buttonsPerAnswer: 3,
  failuresToOpenBreaker: 3,

  // Event streams
  heartbeatMs: 15 * SECOND,
  idleStreamMs: 5 * MINUTE, // A stream with no turn then closes
  idleReaderMs: 2 * MINUTE, // A chat with no turn or input then stops listening, until the next input
  subscriberBacklogBytes: 8 * MB, // A slower reader is disconnected
  subscribersPerConversation: 32,

  // Widgets
  widgetBytes: 512 * KB, // The source of one version
  loadingMessages: 4,
  editsPerCall: 50,
  widgetUrlMs: 60 * MINUTE, // The life of a signed URL
  widgetMaxHeight: 4000, // In CSS pixels
  repairsPerWidget: 2,
  renderReportMs: 5 * SECOND, // The wait for a browser's errors
  errorsPerReport: 5,
  errorChars: 500,

  // A widget's frame
  frameSilenceMs: 8 * SECOND, // Then the widget counts as frozen
  frameRemounts: 3,
  frameMessagesPerSecond: 2000,
  libraryFilesPerWidget: 500,
  linkChars: 8192, // A URL that a widget opens
  downloadBytes: 100 * MB,
  picturesPerWidget: 24, // That are offered for download

  // Files
  fileBytes: 30 * MB,
  filesPerConversation: 50,
  unpackedBytes: 400 * MB,
  tablesPerFile: 50,
  rowsPerFile: 1_000_000,
  cellsPerFile: 20_000_000,
  textCharsPerFile: 200_000_000,
  columnsPerTable: 500,
  columnsPerFile: 1000,
  columnNameChars: 200,
  rowChars: 500_000,
  sharedStringBytes: 48 * MB,
  imageBytes: 7 * MB,
  imagePixelsPerSide: 8000,
  pdfPages: 100,
  mediaPerConversation: 20,
  mediaBytesPerConversation: 16 * MB,
  profileChars: 30_000, // Then the model is told less of each column, down to its name and type

  // Queries
  queryTerms: 20,
  queryColumns: 100,
  queryExpressionChars: 200,
  queryExpressionDepth: 40, // Operations, each on the result of the last
  queryValueChars: 1000,
  queryListValues: 1000,
  queryRows: 10_000,
  queryResultChars: 2_000_000,
  queryRowsForModel: 200,
  queryResultCharsForModel: 30_000,
  queriesPerWidget: 30,
  declaredQueriesChars: 32_000, // Of all that a widget declares
  queryCallChars: 64_000, // A call from a widget, with its parameters
  queriesAheadPerWindow: 24, // That a widget fetches while a control has the focus

  // The web
  webSearchesPerStep: 3,
  webFetchesPerStep: 3,
  webPageTokens: 20_000, // The rest of a fetched page is cut off
  webResultBytes: 1536 * KB, // A larger result is not kept
  sourcesPerTurn: 60,

  // A widget's storage
  storageKeyChars: 200,
  storageValueBytes: 1 * MB,
  storageWidgetBytes: 20 * MB, // All keys and values of one widget
  storageKeys: 10_000, // For each widget
  storageCallsWaiting: 1000,
  storageTimeoutMs: 10 * SECOND,
  tallyAnswerChars: 200,
  tallyAnswersShown: 100,
  tallyQuestionsPerVoter: 200,
  tallyAnswers: 100_000,

  // Links
  linksPerUser: 10_000,
  linkUrlMs: 1 * MINUTE,
  linkCacheMs: 3 * SECOND,
  linkCheckMs: 15 * SECOND, // How often a page in view asks if its link still stands
  linksCached: 5000,
  linkCacheChars: 8 * MB,
  linkStorageBytes: 100 * MB,
  linkStorageKeys: 50_000,
  linkSockets: 5000,
  linkBatchMs: 200,
  linkBatchChanges: 20,
  linkWindowMs: 5 * SECOND,
  linkCallsPerWindow: 10_000,
  linkQueriesPerWindow: 300, // Those whose results are not cached
  linkQueriesWaiting: 60,
  linkResultCacheChars: 4 * MB,

  // A viewer of a link
  viewerCallsPerWindow: 250,
  viewerQueriesPerWindow: 60, // Those whose results are not cached
  viewerStorageBytes: 2 * MB,
  viewerStorageKeys: 500,
  viewerSockets: 8,
} as const;

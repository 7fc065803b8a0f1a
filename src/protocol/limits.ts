const KB = 1024;
const MB = 1024 * KB;
const GB = 1024 * MB;
const SECOND = 1000;
const MINUTE = 60 * SECOND;
const DAY = 24 * 60 * MINUTE;

/** Every limit of the product. Sizes named `Bytes` count UTF-8 bytes; `Chars` count UTF-16 units. */
export const LIMITS = {
  // Requests
  requestBytes: 2 * MB,
  jsonDepth: 64,
  messageChars: 100_000,
  widgetMessageChars: 16_000,
  titleChars: 200,
  conversationsPerPage: 50,

  // A tenant's allowance, unless the operator sets another
  monthlyBudgetUsd: 500,
  userDailyBudgetUsd: 25,
  turnsAtOnce: 1000,
  userTurnsAtOnce: 50,
  userRequestsPerMinute: 6000,
  storedBytes: 200 * GB,
  userStoredBytes: 5 * GB,

  // Budgets and usage
  usefulOutputTokens: 16_000,
  leastOutputTokens: 256,
  budgetWaitMs: 90 * SECOND,
  usageRangeDays: 366,
  usersPerUsageReport: 500,

  // Tenants
  nameChars: 200,
  userChars: 256,
  instructionsChars: 20_000,
  listEntries: 30,
  keysPerTenant: 50,
  auditEntries: 100_000,
  rowsPerPage: 100,
  deletionsAtOnce: 25,
  resumeDeletionMs: 10 * SECOND,
  sweepMs: DAY,

  // Credentials
  credentialChars: 2048,
  secretChars: 32,
  tokenSeconds: 3600,
  sessionSeconds: 7 * 86_400,
  operatorSessionSeconds: 8 * 3600,
  oidcAttemptSeconds: 600,
  invitationMs: 7 * DAY,
  policyCacheMs: 20 * SECOND,
  policyRecheckMs: 1 * SECOND,

  // A turn
  stepsPerTurn: 12,
  callsPerStep: 24,
  outputTokensPerStep: 64_000,
  outputBytesPerStep: 1536 * KB,
  attemptsPerStep: 3,
  cutOffsPerTurn: 2,
  recoveriesPerTurn: 5,
  modelSilenceMs: 3 * MINUTE,
  retryWaitMs: 20 * SECOND,
  stepMs: 30 * MINUTE,
  toolErrorChars: 4000,
  compactionsPerStep: 2,
  compactAtTokens: 200_000,

  // Blocks
  blocksPerAnswer: 7,
  buttonsPerAnswer: 3,
  failuresToOpenBreaker: 3,

  // Event streams
  heartbeatMs: 15 * SECOND,
  idleStreamMs: 5 * MINUTE,
  subscriberBacklogBytes: 8 * MB,
  subscribersPerConversation: 32,

  // Widgets
  widgetBytes: 512 * KB,
  loadingMessages: 4,
  editsPerCall: 50,
  widgetUrlMs: 60 * MINUTE,
  widgetMaxHeight: 4000,
  repairsPerWidget: 2,
  renderReportMs: 5 * SECOND,
  errorsPerReport: 5,
  errorChars: 500,

  // A widget's frame
  frameSilenceMs: 8 * SECOND,
  frameRemounts: 3,
  frameMessagesPerSecond: 2000,
  libraryFilesPerWidget: 500,
  linkChars: 8192,
  downloadBytes: 100 * MB,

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
  profileChars: 30_000,

  // Queries
  queryTerms: 20,
  queryColumns: 100,
  queryExpressionChars: 200,
  queryValueChars: 1000,
  queryListValues: 1000,
  queryRows: 10_000,
  queryResultChars: 2_000_000,
  queryRowsForModel: 200,
  queryResultCharsForModel: 30_000,

  // A widget's storage
  storageKeyChars: 200,
  storageValueBytes: 1 * MB,
  storageWidgetBytes: 20 * MB,
  storageKeys: 10_000,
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
  linksCached: 5000,
  linkCacheChars: 8 * MB,
  linkStorageBytes: 100 * MB,
  linkStorageKeys: 50_000,
  linkSockets: 5000,
  linkBatchMs: 200,
  linkBatchChanges: 20,
  linkWindowMs: 5 * SECOND,
  linkCallsPerWindow: 10_000,

  // A viewer of a link
  viewerCallsPerWindow: 250,
  viewerStorageBytes: 2 * MB,
  viewerStorageKeys: 500,
  viewerSockets: 8,
} as const;

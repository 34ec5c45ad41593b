export const limits = {
  messageCharacters: 100_000,
  commentCharacters: 10_000,
  queuedMessages: 10,
  jsonBodyBytes: 1024 * 1024,
  commitBytes: 8 * 1024 * 1024,
  eventsPerPage: 1_000,
  queuedTasks: 500,
  imagesPerBrief: 10,
  imageBytes: 25 * 1024 * 1024,
  liveItems: { rule: 1_000, story: 2_000, screen: 100 },
} as const;

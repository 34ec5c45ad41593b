export const exampleBriefs: { page: string; instructions: string }[] = [];
export const provideExampleSite = (path: string): Promise<void> => Promise.reject(new Error(path));

import type { Failure } from '#domain';
import type { Codebase } from '#settings';
import { withoutCredentials } from '#site';

/** Its message goes to everyone on a project, so it names no folder of the server. Its cause may. */
export class CodebaseFailure extends Error {
  constructor(
    readonly reason: string,
    message: string,
    cause?: unknown,
  ) {
    super(message, { cause });
  }

  get failure(): Failure {
    return { origin: 'infra', reason: this.reason, message: this.message };
  }
}

export const unreachable = (id: string, fault: string, cause?: unknown) =>
  new CodebaseFailure(
    'codebase_unreachable',
    `The codebase "${id}" ${fault}. Run "mutirao doctor" on the server, mend what it names, and try again.`,
    cause,
  );

/** For a `catch`: whatever git could not do while reading, the remedy is the same. */
export const asUnreadable =
  (id: string) =>
  (error: unknown): never => {
    throw error instanceof CodebaseFailure ? error : unreachable(id, 'cannot be read', error);
  };

export function declaredCodebase(codebases: Codebase[], id: string): Codebase {
  const codebase = codebases.find((declared) => declared.id === id);
  if (codebase) return codebase;
  throw new CodebaseFailure(
    'codebase_unreachable',
    `The codebase "${id}" is no longer in the configuration file. Declare it again with "mutirao codebase add", or choose another for the project.`,
  );
}

/** Git's own words on one line, with each of the server's paths cut down to its last name. */
export const gitSaid = (log = ''): string =>
  withoutCredentials(log)
    .replace(/'\/[^'\n]*\/|(?<=^|\s|file:\/\/)\/\S*\//g, (path) => (path.startsWith("'") ? "'…/" : '…/'))
    .replace(/^hint:.*/gm, '')
    .replace(/\s+/g, ' ')
    .trim()
    .slice(0, 500);

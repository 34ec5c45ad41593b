import { spawn, type ChildProcess } from 'node:child_process';

// The shell becomes the program and leaves a watcher reading our end of stdin, which closes however we die.
// The watcher kills its own process group, not a pid, so it cannot hit a process that has reused one.
const TETHER = `
exec 4<&0
(read -r _ <&4; kill -s KILL 0) 3<&- >/dev/null 2>&1 &
exec "$@" 4<&- </dev/null
`;

/**
 * Starts a program that the terminal's Ctrl-C does not reach, yet that does not outlive this process.
 * It keeps `descriptor` open for as long as it runs, and only its stderr is read.
 */
export function spawnTethered(program: string, args: string[], descriptor: number): ChildProcess {
  return spawn('/bin/sh', ['-c', TETHER, 'tether', program, ...args], {
    detached: true,
    stdio: ['pipe', 'ignore', 'pipe', descriptor],
    // Enough for a version manager's shim, and no secrets.
    env: { PATH: process.env.PATH, HOME: process.env.HOME },
  });
}

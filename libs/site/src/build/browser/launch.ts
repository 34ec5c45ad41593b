import { homedir } from 'node:os';
import type { Browser } from 'playwright-core';
import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

// Request interception misses sockets, workers and preconnects. With these, no name or address resolves.
const NO_NETWORK = [
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** `chosen` is the setting: a program, or `none`. */
export async function findBrowser(chosen?: string): Promise<string | undefined> {
  if (chosen === 'none') return undefined;
  for (const name of chosen === undefined ? NAMES : [chosen]) {
    const path = await which(name, { nothrow: true });
    if (path) return path;
  }
  return undefined;
}

/** Chromium is driven through a pipe, and exits when that closes, so it cannot outlive us. */
export async function launchBrowser(chosen?: string): Promise<Browser | undefined> {
  const executablePath = await findBrowser(chosen);
  if (!executablePath) return undefined;
  const { chromium } = await import('playwright-core');
  const launch = (chromiumSandbox: boolean) =>
    chromium.launch({
      executablePath,
      chromiumSandbox,
      args: [...NO_NETWORK, '--disable-gpu'],
      env: { PATH: process.env.PATH ?? '', HOME: homedir(), LANG: 'C.UTF-8' },
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: 30_000,
    });
  // Chromium's own sandbox does not start as root, nor in most containers.
  return process.getuid?.() === 0 ? launch(false) : launch(true).catch(() => launch(false));
}

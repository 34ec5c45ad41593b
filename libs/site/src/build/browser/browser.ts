import type { AxeResults } from 'axe-core';
import type { Browser as Chromium, Page } from 'playwright-core';
import type { Finding } from '../inspect/finding.js';
import { launchBrowser } from './launch.js';
import { addressOf, showPage } from './show-page.js';

const VIEWPORT = { width: 1280, height: 800 };
const PHONE_WIDTH = 360;
const TALLEST = 1568;
const RESPONSE_MS = 15_000;
const PROFILE = {
  viewport: VIEWPORT,
  reducedMotion: 'reduce',
  serviceWorkers: 'block',
  acceptDownloads: false,
} as const;

const REPORTED_STATICALLY = ['image-alt', 'input-image-alt', 'document-title'];
const AXE_OPTIONS = {
  iframes: false,
  resultTypes: ['violations'],
  rules: Object.fromEntries(REPORTED_STATICALLY.map((rule) => [rule, { enabled: false }])),
};

// Lazy images below the first screen would otherwise be blank.
const HEIGHT_ONCE_LOADED = `Promise.allSettled(
  [...document.images]
    .filter((image) => image.getBoundingClientRect().top < ${TALLEST})
    .map((image) => ((image.loading = 'eager'), image.decode())),
).then(() => document.documentElement.scrollHeight)`;

/** Looks at builds in Chromium, which starts on first use and stays until it has been idle for a while. */
export class Browser {
  private running: Promise<Chromium | undefined> | undefined;
  private spareTab: Promise<Page | undefined> | undefined;
  private visits = 0;
  private closings = 0;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly options: { program?: string; pageMs?: number; idleMs?: number } = {}) {}

  /** A JPEG. Undefined where no browser is installed, the page is missing, or it hangs. */
  screenshot(directory: string, page: string, { phone = false } = {}): Promise<Buffer | undefined> {
    const width = phone ? PHONE_WIDTH : VIEWPORT.width;
    return this.visit(directory, page, async (tab) => {
      if (phone) await tab.setViewportSize({ ...VIEWPORT, width });
      const height = Math.max(
        VIEWPORT.height,
        Math.min(await tab.evaluate<number>(HEIGHT_ONCE_LOADED), TALLEST),
      );
      const clip = { x: 0, y: 0, width, height };
      return tab.screenshot({ type: 'jpeg', quality: 80, fullPage: true, clip, animations: 'disabled' });
    });
  }

  /** Serious and critical faults, one finding for each rule on each page. */
  async accessibility(directory: string, pages: string[]): Promise<Finding[]> {
    const findings: Finding[] = [];
    for (const page of pages) {
      const violations = await this.visit(directory, page, async (tab) => {
        // A page that redirects is checked where it leads.
        if (await tab.locator('meta[http-equiv="refresh" i][content*="url" i]').count()) return [];
        await tab.evaluate((await import('axe-core')).default.source);
        return tab.evaluate<AxeResults['violations']>(
          `axe.run(${JSON.stringify(AXE_OPTIONS)}).then(({ violations }) => violations)`,
        );
      });
      for (const { id, impact, help, nodes } of violations ?? []) {
        if (impact !== 'serious' && impact !== 'critical') continue;
        const examples = nodes.slice(0, 3).map(({ html }) => html.slice(0, 200));
        findings.push({
          category: 'accessibility',
          page,
          subject: id,
          detail: `${help}: ${examples.join(', ')}`,
        });
      }
    }
    return findings;
  }

  /** Visits under way end with no result. A later one starts Chromium again. */
  close(): Promise<void> {
    this.closings++;
    return this.stopChromium();
  }

  private async stopChromium(): Promise<void> {
    clearTimeout(this.idleTimer);
    const { running } = this;
    this.running = this.spareTab = undefined;
    await (await running)?.close();
  }

  private async visit<Result>(directory: string, page: string, look: (tab: Page) => Promise<Result>) {
    const address = addressOf(directory, page);
    if (!address) return undefined;
    const { pageMs = 15_000, idleMs = 120_000 } = this.options;
    clearTimeout(this.idleTimer);
    this.visits++;
    const { closings } = this;
    try {
      // Twice, since the browser may turn out to have died.
      for (let attempt = 0; attempt < 2 && closings === this.closings; attempt++) {
        const opening = this.spareTab ?? this.openTab();
        const { running } = this;
        this.spareTab = undefined;
        const tab = await opening;
        const result =
          tab &&
          (await within(
            pageMs,
            showPage(tab, directory, address).then(() => look(tab)),
          ));
        const closed =
          tab &&
          (await within(
            RESPONSE_MS,
            tab
              .context()
              .close()
              .then(() => true),
          ));
        if (closed && (await running)?.isConnected()) return result;
        if (this.running === running) await this.stopChromium();
      }
      return undefined;
    } finally {
      // Opening a tab is half of a screenshot's cost, so the next is opened ahead.
      if (this.running) this.spareTab ??= this.openTab();
      if (--this.visits === 0) this.idleTimer = setTimeout(() => void this.close(), idleMs).unref();
    }
  }

  /** Each has a profile of its own and is used once, so that nothing is carried from one build to another. */
  private async openTab(): Promise<Page | undefined> {
    const chromium = await (this.running ??= launchBrowser(this.options.program).catch(() => undefined));
    return (
      chromium &&
      within(
        RESPONSE_MS,
        chromium.newContext(PROFILE).then((context) => context.newPage()),
      )
    );
  }
}

/** Undefined if the work fails or takes too long. */
async function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => (timer = setTimeout(() => resolve(undefined), ms)));
  return Promise.race([work.catch(() => undefined), late]).finally(() => clearTimeout(timer));
}

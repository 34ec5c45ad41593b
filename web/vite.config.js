import { build, defineConfig } from 'vite';

// The first versions with light-dark(), on which every colour token rests.
const output = { outDir: '../dist/web', target: ['chrome123', 'firefox120', 'safari17.5'] };

/** The script for live sites is built apart: one classic file, which shares nothing and declares no global. */
const consoleScript = {
  name: 'console-script',
  async writeBundle() {
    const lib = { entry: 'src/console/on-page/main.ts', formats: ['iife'], name: 'mutiraoConsole' };
    await build({
      configFile: false,
      root: import.meta.dirname,
      logLevel: 'warn',
      build: { ...output, emptyOutDir: false, lib: { ...lib, fileName: () => 'console.js' } },
    });
  },
};

export default defineConfig({
  plugins: [consoleScript],
  build: {
    ...output,
    emptyOutDir: true,
    assetsInlineLimit: 0,
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});

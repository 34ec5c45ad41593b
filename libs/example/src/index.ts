export { exampleProject } from './project.js';
export { exampleScript } from './script.js';
export { exampleBriefs, provideExampleSite } from './site.js';

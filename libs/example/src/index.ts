export { exampleBriefs } from './content/site-briefs.js';
export { exampleProject } from './project.js';
export { exampleScript } from './script.js';
export { provideExampleSite } from './site.js';

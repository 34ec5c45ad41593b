export { exampleProject } from './project.js';
export { exampleScript } from './script.js';

export { brandOf } from '../tokens/brand.js';
export { describeTokens } from '../tokens/describe-tokens.js';
export { tokenLimits } from '../tokens/declarations.js';
export { readDesignTokens } from '../tokens/read-design-tokens.js';
export { cleanScreenHtml } from './clean-screen-html.js';
export { designSystemGuide } from './design-system.js';
export type { PrototypeView } from './prototype-view.js';
export { PROTOTYPE_POLICY, renderPrototype } from './render-prototype.js';
export { screenText } from './screen-text.js';

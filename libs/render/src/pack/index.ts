export { c4ContainerDiagram, c4ContextDiagram, moduleMapDiagram } from './diagrams.js';
export { packDirectory, packName } from './pack-directory.js';
export { prototypeView } from './prototype-view.js';
export { renderDeliveryPack } from './render-delivery-pack.js';

import untypedDagre from '@dagrejs/dagre';
import type { Graph } from '../../pack/diagrams.js';
import type { FlowNode } from '../../pack/flowchart.js';
import { type Markup, markup } from '../../prototype/markup.js';
import { printable } from './parts.js';

/** In CSS pixels: the room that both A4 and Letter leave under a heading. */
const room = { width: 660, height: 720 };
const box = { width: 168, padding: 10, lineHeight: 15, nameEms: 11, detailEms: 13, mostLines: 3 };
const smallestScale = 0.5;
/** More would not be legible, and the layout's time grows much faster than the graph. */
const most = { nodes: 30, edges: 60 };

const isWide =
  /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{Extended_Pictographic}\u3000-\u303f\uff00-\uff60]/u;

/** A generous guess. The browser wraps the label, and ends it with an ellipsis at this many lines. */
function linesOf(label: string, emsPerLine: number): number {
  const ems = Array.from(label.slice(0, 200)).reduce(
    (sum, character) => sum + (isWide.test(character) ? 1.05 : 0.62),
    0,
  );
  return Math.min(box.mostLines, Math.ceil(ems / emsPerLine));
}

const labelsOf = ({ name, details }: FlowNode) =>
  [name, ...details].flatMap((label, index) => {
    if (!label) return [];
    const lines = linesOf(label, index === 0 ? box.nameEms : box.detailEms);
    return { label: printable(label), role: index === 0 ? 'name' : 'detail', lines };
  });

interface Point {
  x: number;
  y: number;
}

/** What we use of dagre's graph, whose own declarations do not resolve under Node's module rules. */
interface LaidOutGraph {
  setGraph(options: object): void;
  setNode(id: string, size: { width: number; height: number }): void;
  setEdge(from: string, to: string, options: object): void;
  graph(): { width: number; height: number };
  node(id: string): Point & { width: number; height: number };
  edge(from: string, to: string): { points: Point[] };
}
const dagre: { graphlib: { Graph: new () => LaidOutGraph }; layout: (graph: LaidOutGraph) => void } =
  untypedDagre;

function laidOut({ nodes, edges }: Graph, rankdir: 'TB' | 'LR') {
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ rankdir, nodesep: 28, ranksep: 52, edgesep: 28 });
  for (const node of nodes) {
    const lines = labelsOf(node).reduce((sum, { lines }) => sum + lines, 0);
    graph.setNode(node.id, { width: box.width, height: lines * box.lineHeight + 2 * box.padding });
  }
  for (const [from, to] of edges) graph.setEdge(from, to, {});
  dagre.layout(graph);
  // Dagre's own bounds leave out arrows that go round the outermost box.
  const points = [
    { x: 0, y: 0 },
    { x: graph.graph().width, y: graph.graph().height },
    ...edges.flatMap(([from, to]) => graph.edge(from, to).points),
  ];
  const span = (axis: keyof Point) => {
    const values = points.map((point) => point[axis]);
    const start = Math.floor(Math.min(...values)) - 2;
    return [start, Math.ceil(Math.max(...values)) + 2 - start] as const;
  };
  const [[left, width], [top, height]] = [span('x'), span('y')];
  const scale = Math.min(1, room.width / width, room.height / height);
  return { graph, scale, width, viewBox: `${left} ${top} ${width} ${height}` };
}

const { round, ceil } = Math;
const at = ({ x, y }: Point) => `${round(x)},${round(y)}`;

/** Each bend pulls the line towards it, and the curve passes halfway between two bends. */
const curveThrough = (points: Point[]): string =>
  points
    .flatMap((point, index) => {
      const next = points[index + 1];
      if (index === 0) return `M${at(point)}`;
      if (!next) return [];
      const halfway = { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
      return `Q${at(point)} ${at(index === points.length - 2 ? next : halfway)}`;
    })
    .join(' ');

/** Inline SVG, in whichever direction comes out larger. Nothing, if it cannot be read on one page. */
export function drawGraph(source: Graph, id: string, title: string): Markup | undefined {
  if (source.nodes.length > most.nodes || source.edges.length > most.edges) return undefined;
  const [down, across] = [laidOut(source, 'TB'), laidOut(source, 'LR')];
  const { graph, width, viewBox, scale } = across.scale > down.scale ? across : down;
  if (scale < smallestScale) return undefined;

  const arrows = source.edges.map(
    ([from, to]) =>
      markup`<path class="arrow" d="${curveThrough(graph.edge(from, to).points)}" marker-end="url(#${id})"/>`,
  );
  const boxes = source.nodes.map((node) => {
    const { x, y, width, height } = graph.node(node.id);
    const place = markup`x="${round(x - width / 2)}" y="${round(y - height / 2)}" width="${width}" height="${height}"`;
    const labels = labelsOf(node).map(
      ({ label, role, lines }) => markup`<p class="${role} lines-${lines}" dir="auto">${label}</p>`,
    );
    return markup`<g class="${node.kind}"><rect ${place} rx="${node.kind === 'person' ? 18 : 5}"/><foreignObject ${place}><div>${labels}</div></foreignObject></g>`;
  });
  return markup`<svg role="img" aria-label="${title}" viewBox="${viewBox}" width="${ceil(width * scale)}">
<marker id="${id}" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0,0 8,4 0,8z"/></marker>
${arrows}
${boxes}
</svg>`;
}

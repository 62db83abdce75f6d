import { graphlib, layout } from "@dagrejs/dagre";
import type { Block } from "../compiler/protocol.ts";

export const fontSize = 11;
export const lineHeight = 15;
export const padding = 8;
/** The advance of a monospace character, with a little to spare. */
const characterWidth = fontSize * 0.61;
const maxColumns = 52;
const maxLines = 12;
const margin = 28;

interface Point {
  x: number;
  y: number;
}

/** Placed by its top left corner. */
interface Box extends Point {
  width: number;
  height: number;
}

export interface Drawing {
  left: number;
  width: number;
  height: number;
  boxes: (Box & { title: string; lines: string[] })[];
  arrows: { kind: Block["edges"][number]["kind"]; path: string; label?: Point }[];
}

/** Lays out a function's blocks, with their instructions or only their names. */
export function draw(blocks: Block[], detailed: boolean): Drawing {
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ ranksep: 56, nodesep: 28, edgesep: 14, marginy: 16 });
  blocks.forEach((block, i) => {
    graph.setNode(`${i}`, measure(block, detailed));
    block.edges.forEach(({ to, kind }, k) => {
      const label =
        kind === "branch" ? {} : { width: kind.length * characterWidth, height: 12, labeloffset: 3 };
      // Real branches are kept straight; the structure's edges go around them.
      const weight = kind === "merge" || kind === "continue" ? 1 : 4;
      graph.setEdge(`${i}`, `${to}`, { kind, weight, ...label }, `${k}`);
    });
  });
  layout(graph);
  const boxes = graph.nodes().map((name) => {
    const box = graph.node(name);
    return { ...box, x: box.x - box.width / 2, y: box.y - box.height / 2 };
  });
  const edges = graph
    .edges()
    .map((edge) => ({ ...graph.edge(edge), from: boxes[+edge.v], to: boxes[+edge.w] }));

  // The library's own width leaves out the edges that run around the outside.
  const xs = [
    ...boxes.flatMap(({ x, width }) => [x, x + width]),
    ...edges.flatMap(({ points }) => points.map((p: Point) => p.x)),
  ];
  const left = xs.reduce((a, b) => Math.min(a, b)) - margin;
  return {
    left,
    width: xs.reduce((a, b) => Math.max(a, b)) + 2 * margin - left,
    height: graph.graph().height,
    boxes,
    arrows: edges.map(({ kind, points, x, y, from, to }) => ({
      kind,
      path: from === to ? loop(from) : route(from, points.slice(1, -1), to),
      label: kind === "branch" ? undefined : { x, y },
    })),
  };
}

function measure({ name, instructions }: Block, detailed: boolean) {
  const clip = (text: string) => (text.length > maxColumns ? `${text.slice(0, maxColumns - 1)}…` : text);
  const hidden = instructions.length - maxLines + 1;
  const listing =
    hidden > 1 ? instructions.toSpliced(maxLines - 3, hidden, `⋯ ${hidden} more`) : instructions;
  const title = clip(name);
  const lines = detailed ? listing.map(clip) : [];
  return {
    title,
    lines,
    width: Math.max(title.length, ...lines.map((line) => line.length)) * characterWidth + 2 * padding,
    height: (1 + lines.length) * lineHeight + (detailed ? 2 : 1) * padding,
  };
}

/** A path through some points that leaves and enters boxes upright, by their top or bottom. */
function route(from: Box, between: Point[], to: Box) {
  const port = (box: Box, toward: Point = box) => {
    const middle = box.x + box.width / 2;
    // Edges to one side fan out along the border, in their order, and never reach the corner.
    const x = middle + (box.width / 2 - padding) * Math.tanh((2 * (toward.x - middle)) / box.width);
    return { x, y: toward.y > box.y ? box.y + box.height : box.y };
  };
  const end = port(to, between.at(-1));
  const approach = { x: end.x, y: end.y + (end.y === to.y ? -padding : padding) };
  const points = [port(from, between[0]), ...between, approach, end];
  const steps = points.map(({ x, y }, i) => {
    const last = points[i - 1];
    return last ? `C${last.x},${(last.y + y) / 2} ${x},${(last.y + y) / 2} ${x},${y}` : `M${x},${y}`;
  });
  return steps.join("");
}

function loop({ x, y, width, height }: Box) {
  return `M${x + width},${y + height / 2 + padding}c${margin},0 ${margin},${-2 * padding} 0,${-2 * padding}`;
}

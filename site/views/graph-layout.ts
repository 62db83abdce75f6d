import { graphlib, layout } from "@dagrejs/dagre";
import type { Block } from "../compiler/protocol.ts";

export const fontSize = 11;
export const lineHeight = 15;
export const padding = 8;
/** The advance of a monospace character, with a little to spare. */
const characterWidth = fontSize * 0.61;
const maxColumns = 52;
const maxLines = 9;

interface Point {
  x: number;
  y: number;
}

export interface Drawing {
  width: number;
  height: number;
  /** Placed by their top left corner. */
  boxes: (Point & { width: number; height: number; title: string; lines: string[] })[];
  arrows: { kind: Block["edges"][number]["kind"]; path: string; label?: Point }[];
}

/** Lays out a function's blocks, with their instructions or only their names. */
export function draw(blocks: Block[], detailed: boolean): Drawing {
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ ranksep: 36, nodesep: 28, edgesep: 14, marginx: 16, marginy: 16 });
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
  return {
    width: graph.graph().width,
    height: graph.graph().height,
    boxes: graph.nodes().map((name) => {
      const box = graph.node(name);
      return { ...box, x: box.x - box.width / 2, y: box.y - box.height / 2 };
    }),
    arrows: graph.edges().map((edge) => {
      const { kind, points, x, y } = graph.edge(edge);
      return { kind, path: curve(points), label: kind === "branch" ? undefined : { x, y } };
    }),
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

/** A path through the first and last points that rounds off the corners between. */
function curve(points: Point[]) {
  const steps = points.map(({ x, y }, i) => {
    const next = points[i + 1];
    if (i === 0) return `M${x},${y}`;
    return next ? `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}` : `L${x},${y}`;
  });
  return steps.join("");
}

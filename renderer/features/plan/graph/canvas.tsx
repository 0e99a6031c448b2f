import { Background, MarkerType, ReactFlow, useReactFlow } from '@xyflow/react';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useMemo, useRef } from 'react';
import type { ShownPlan } from '../shown-plan.ts';
import { BlockNode, type BlockNodeType } from './block-node.tsx';
import { boxAround, firstNode, neighbour, NODE, type Point } from './geometry.ts';
import type { GraphNode } from './model.ts';
import type { LaidOut } from './use-layout.ts';

export const MARGIN = 20;
const SMALLEST_FIT = 0.6;
const READABLE_ZOOM = 0.75;
const NODE_TYPES = { block: BlockNode };
const DIRECTIONS = new Map<string, Point>([
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
]);

interface Props extends LaidOut {
  readonly shown: ShownPlan;
  /** The selected block. */
  readonly block: string | undefined;
  readonly onPick: (node: GraphNode) => void;
}

export function Canvas({ graph, layout, shown, block, onPick }: Props): ReactNode {
  const flow = useReactFlow();
  const element = useRef<HTMLDivElement>(null);
  const room = (): DOMRect => element.current?.getBoundingClientRect() ?? new DOMRect();
  const current = graph.nodes.find(({ blocks }) => block !== undefined && blocks.includes(block))?.id;
  const start = useMemo(() => firstNode(layout), [layout]);
  const nodes = useMemo(() => {
    return graph.nodes.map((node): BlockNodeType => {
      const { id } = node;
      const place = {
        isSideways: layout.isSideways,
        isCurrent: id === current,
        isTabStop: id === (current ?? start),
      };
      const position = layout.positions.get(id) ?? { x: 0, y: 0 };
      return {
        id,
        type: 'block',
        position,
        ...NODE,
        measured: NODE,
        data: { node, shown, onPick, ...place },
      };
    });
  }, [graph, layout, shown, current, start, onPick]);
  const edges = useMemo(
    () =>
      graph.edges.map(([source, target]) => {
        const isLinked = source === current || target === current;
        const color = isLinked ? 'var(--accent)' : 'var(--faint)';
        const markerEnd = { type: MarkerType.ArrowClosed, width: 16, height: 16, color };
        const ariaLabel = `${target} depends on ${source}`;
        return {
          id: `${source} ${target}`,
          source,
          target,
          markerEnd,
          ariaLabel,
          className: isLinked ? 'linked' : '',
        };
      }),
    [graph, current],
  );

  const bringIntoView = (...ids: (string | undefined)[]): void => {
    const box = boxAround(
      layout,
      ids.filter((id) => id !== undefined),
    );
    if (!box) return;
    const { width, height } = room();
    const { x: left, y: top, zoom } = flow.getViewport();
    const within = (offset: number, start: number, size: number, extent: number): number =>
      Math.min(Math.max(offset, MARGIN - start * zoom), extent - MARGIN - (start + size) * zoom);
    void flow.setViewport({
      x: within(left, box.x, box.width, width),
      y: within(top, box.y, box.height, height),
      zoom,
    });
  };
  /** All of it if it can still be read, and otherwise its changes or its beginning. */
  const frame = (): void => {
    const { width, height } = room();
    const fitting = Math.min(1, (width - 2 * MARGIN) / layout.width, (height - 2 * MARGIN) / layout.height);
    const zoom = fitting < SMALLEST_FIT ? READABLE_ZOOM : fitting;
    const [x, y] = [(width - layout.width * zoom) / 2, (height - layout.height * zoom) / 2];
    void flow.setViewport({
      x: layout.isSideways ? Math.max(MARGIN, x) : x,
      y: Math.max(MARGIN, Math.min(y, 3 * MARGIN)),
      zoom,
    });
    const changed = graph.nodes.filter(({ changes }) => changes.length > 0).map(({ id }) => id);
    const box = boxAround(layout, changed);
    const changesFit =
      box && box.width * zoom <= width - 2 * MARGIN && box.height * zoom <= height - 2 * MARGIN;
    if (current === undefined && changesFit) bringIntoView(...changed);
    else bringIntoView(current ?? start);
  };
  const reframe = useEffectEvent(frame);
  const follow = useEffectEvent(bringIntoView);
  useEffect(() => reframe(), [layout]);
  useEffect(() => follow(current), [current]);

  const move = (event: KeyboardEvent<HTMLElement>): void => {
    const direction = DIRECTIONS.get(event.key);
    const from = (event.target as HTMLElement).dataset.node;
    if (!direction || from === undefined) return;
    event.preventDefault();
    const next = CSS.escape(neighbour(layout, from, direction) ?? from);
    event.currentTarget.querySelector<HTMLElement>(`[data-node="${next}"]`)?.focus({ preventScroll: true });
  };
  return (
    <ReactFlow
      ref={element}
      aria-label="Dependency graph. Arrow keys move between blocks."
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      minZoom={0.1}
      maxZoom={1.5}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      elementsSelectable={false}
      disableKeyboardA11y
      zoomOnDoubleClick={false}
      panOnScroll
      panActivationKeyCode={null}
      deleteKeyCode={null}
      proOptions={{ hideAttribution: true }}
      onInit={frame}
      onKeyDown={move}
      onFocus={({ target }) => target.matches(':focus-visible') && bringIntoView(target.dataset.node)}
    >
      <Background gap={18} size={1.2} color="color-mix(in srgb, var(--faint) 40%, transparent)" />
    </ReactFlow>
  );
}

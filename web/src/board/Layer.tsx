import { effect, type ReadonlySignal, useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Layout, Pen } from "./pen";

export type Size = readonly [width: number, height: number];

export function useSize(element: RefObject<HTMLElement | null>): ReadonlySignal<Size> {
  const size = useSignal<Size>([0, 0]);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) size.value = [Math.floor(entry.contentRect.width), Math.floor(entry.contentRect.height)];
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return size;
}

export type Drawing = (pen: Pen) => void;

/** A canvas that is drawn again whenever a signal that its drawing reads has changed. */
export function Layer({ layout, draw }: { layout: ReadonlySignal<Layout>; draw: Drawing }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        const context = canvas.current?.getContext("2d");
        const [width, height] = [Math.round(layout.value.width * devicePixelRatio), Math.round(layout.value.height * devicePixelRatio)];
        if (!context || width === 0 || height === 0) return;
        if (context.canvas.width !== width || context.canvas.height !== height) Object.assign(context.canvas, { width, height });
        context.reset();
        context.scale(devicePixelRatio, devicePixelRatio);
        draw(new Pen(context, layout.value));
      }),
    [layout, draw],
  );
  return <canvas ref={canvas} />;
}

/**
 * Holds the figure that was touched last in place while those above it grow. Other browsers do that
 * by themselves; in Safari the pad would slip away in the middle of a drawing.
 */
export function anchorScrolling(): void {
  if (CSS.supports("overflow-anchor: auto")) return;
  let anchor: Element | null = null;
  let topInPage = 0;
  addEventListener("pointerdown", ({ target }) => {
    anchor = (target as Element).closest("figure");
    topInPage = scrollY + (anchor?.getBoundingClientRect().top ?? 0);
  });
  new ResizeObserver(() => {
    if (!anchor?.isConnected) return;
    const { top, bottom } = anchor.getBoundingClientRect();
    const shift = scrollY + top - topInPage;
    topInPage += shift;
    const wasInView = bottom - shift > 0 && top - shift < innerHeight;
    if (wasInView && shift !== 0) scrollBy({ top: shift, behavior: "instant" });
  }).observe(document.body);
}

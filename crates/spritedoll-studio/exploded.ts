import type { Explanation, LayerName, LayerPicture, Pack, Rect } from "spritedoll/tools";
import { fillList, find, Keyed, make } from "./dom.js";
import { paint, zoomToFit } from "./pictures.js";
import { withLabels } from "./wording.js";

/** The most that a layer's picture measures, in CSS pixels. */
const SIDE = 128;

function createRow() {
  const [canvas, caption] = [make("canvas", { ariaHidden: "true" }), make("span")];
  return { element: make("li", {}, canvas, caption), canvas, caption };
}

const rows = new Keyed<ReturnType<typeof createRow>>(find("ol", "layers"));

function nameOf({ item, layer }: LayerName): string {
  return layer ? `${item} (${layer})` : item;
}

/** Names the items whose art in this frame is a guess. */
export function showFilled(reasons: readonly Explanation[], pack: Pack): void {
  const labels = new Set(reasons.filter((it) => it.filled).map((it) => pack.item(it.item).label));
  find("p", "filled").textContent = labels.size > 0 ? `Filled in: ${[...labels].join(", ")}` : "";
}

/** Shows each layer of a frame by itself, back to front, and why the others are not drawn. */
export function showLayers(
  layers: readonly LayerPicture[],
  reasons: readonly Explanation[],
  view: Rect,
  pack: Pack,
): void {
  const numbered = [...layers.entries()];
  for (const [[, layer], row] of rows.set(numbered, ([at]) => String(at), createRow)) {
    paint(row.canvas, view, layer.picture);
    zoomToFit(row.canvas, SIDE, SIDE);
    row.caption.textContent = nameOf({ ...layer, item: pack.item(layer.item).label });
    const reason = reasons.find(
      (it) => nameOf(it) === nameOf(layer) && it.isMounts === layer.isMounts,
    );
    row.element.title = withLabels(reason?.message ?? "", pack);
  }
  fillList(
    find("ul", "undrawn"),
    reasons.filter(({ drawn }) => !drawn).map(({ message }) => withLabels(message, pack)),
  );
}

// The swatch for a colour of the player's own.

import type { Channel, Dye } from "spritedoll/tools";
import { make } from "./dom.js";

export class ColorPicker {
  readonly element = make("input", { type: "color", className: "picker", title: "Any colour" });
  #isDragging = false;

  /** `pick` is told whether the colour only corrects the last, which is still being chosen. */
  show(
    channel: Channel,
    current: Dye | undefined,
    pick: (color: string, amends: boolean) => void,
  ): void {
    const { element } = this;
    const colors = channel.swatches.find(({ dye }) => dye === current)?.colors;
    const isOwn = !colors && typeof current === "string";
    element.hidden = !channel.anyColor;
    element.ariaLabel = `Any ${channel.name} colour`;
    element.classList.toggle("chosen", isOwn);
    if (!this.#isDragging)
      element.value = isOwn ? current : (colors?.[(colors.length - 1) >> 1] ?? "#808080");
    element.oninput = () => {
      const amends = this.#isDragging;
      this.#isDragging = true;
      pick(element.value, amends);
    };
    element.onchange = element.onblur = () => {
      this.#isDragging = false;
    };
  }
}

import { type Channel, type Dye, dyeWorn, type Item, type Swatch } from "spritedoll/tools";
import { Choices } from "./choices.js";
import { ColorPicker } from "./color-picker.js";
import { find, Keyed, make } from "./dom.js";
import type { Editor } from "./editor.js";

function createRow() {
  const [name, chosen] = [make("b"), make("span")];
  const group = make("div", { className: "swatches", role: "radiogroup" });
  const picker = new ColorPicker();
  const all = make("div", { className: "dye-row" }, group, picker.element);
  const element = make("div", {}, make("h3", {}, name, " ", chosen), all);
  return { element, name, chosen, group, picker, choices: new Choices(group) };
}

/** A ramp as stripes. Its ends are highlight and outline, which tell little apart. */
function fill({ colors }: Swatch): string {
  const shown = colors.length > 4 ? colors.slice(1, -1) : colors;
  const stop = (at: number) => `${String((100 * at) / shown.length)}%`;
  return `linear-gradient(135deg, ${shown.map((color, at) => `${color} ${stop(at)} ${stop(at + 1)}`).join()})`;
}

const rows = new Keyed<ReturnType<typeof createRow>>(find("div", "dyes"));

/** Shows a row of swatches for each channel of an item. */
export function showDyes(editor: Editor, item: Item | undefined): void {
  const dyeOf = ({ name }: Channel) => editor.character.dyeOf(name, item?.name);
  const channels = (item?.channels ?? [])
    .flatMap((name) => editor.pack.channels.filter((channel) => channel.name === name))
    .filter(
      (channel) =>
        channel.anyColor || channel.swatches.some((swatch) => swatch.dye !== dyeOf(channel)),
    );
  for (const [channel, row] of rows.set(channels, ({ name }) => name, createRow)) {
    const current = dyeOf(channel);
    row.group.ariaLabel = `${channel.name} dye`;
    row.name.textContent = channel.name;
    row.chosen.textContent = String(current ?? "as drawn");
    const choose = (choice: Dye, amends = false) => {
      if (item)
        editor.edit((character) => {
          dyeWorn(character, item.name, channel.name, choice);
        }, amends);
    };
    row.picker.show(channel, current, choose);
    const swatches = channel.swatches.map((swatch, at) => ({
      key: String(at),
      label: String(swatch.dye),
      chosen: swatch.dye === current,
      choose: () => {
        choose(swatch.dye);
      },
      fill: fill(swatch),
    }));
    for (const [{ fill }, { element }] of row.choices.set(swatches))
      element.style.backgroundImage = fill;
  }
}

// What concerns the whole character: its traits, and a template to start from.

import { changeTrait, type Character } from "spritedoll/tools";
import { Choices } from "./choices.js";
import { fillList, find, Keyed, make } from "./dom.js";
import type { Editor } from "./editor.js";
import { showIfStanding, showMounts } from "./mounts.js";
import { say } from "./notice.js";
import { showStarts } from "./start-from.js";
import { withLabels } from "./wording.js";

const traits = new Keyed<ReturnType<typeof createRow>>(find("div", "traits"));

function createRow() {
  const element = make("div", { className: "chips joined", role: "radiogroup" });
  return { element, choices: new Choices(element) };
}

/** Says what went from other slots than the one in hand, which the user may not be looking at. */
export function sayWhatCameOff(before: Character, after: Character, slot?: string): void {
  const gone = before.items.filter(
    (item) => item.slot !== slot && after.itemIn(item.slot)?.slot !== item.slot,
  );
  if (gone.length > 0) say(`Took off ${gone.map(({ label }) => label).join(", ")}.`);
}

export function showBasics(editor: Editor): void {
  const { character, pack } = editor;
  const values = character.traits;
  for (const [trait, row] of traits.set(pack.traits, ({ name }) => name, createRow)) {
    row.element.ariaLabel = trait.name;
    row.choices.set(
      trait.values.map((value) => ({
        key: value,
        label: value,
        chosen: values[trait.name] === value,
        choose() {
          const changed = character.clone();
          changeTrait(changed, trait.name, value);
          editor.wear(changed);
          sayWhatCameOff(character, editor.character);
        },
      })),
    );
  }

  showStarts(editor);
  showMounts(editor);
  showIfStanding(editor);
  fillList(
    find("ul", "misfits"),
    character.misfits.map(({ message }) => withLabels(message, pack)),
  );
}

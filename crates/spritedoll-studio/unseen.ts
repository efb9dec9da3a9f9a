import { explain, type Explanation, type Item } from "spritedoll/tools";
import { find, make } from "./dom.js";
import type { Editor } from "./editor.js";
import { withLabels } from "./wording.js";

/** What becomes of an item's layers in every frame of an action. */
function fates({ character, direction, mount }: Editor, item: Item, action: string): Explanation[] {
  const { frameCount, directions } = character.clip(action, mount);
  const pose = { action, direction: directions.includes(direction) ? direction : directions[0] };
  const frames = Array.from({ length: frameCount }, (_, frame) =>
    explain(character, { ...pose, frame, mount }),
  );
  return frames.flat().filter((layer) => layer.item === item.name && !layer.isMounts);
}

/** Says why choosing an item changed nothing in the preview, and offers an action that shows it. */
export function showIfUnseen(editor: Editor, item: Item | undefined): void {
  const note = find("p", "unseen");
  note.replaceChildren();
  if (!item || editor.action === undefined) return;
  const isDrawn = ({ drawn }: Explanation) => drawn;
  const now = fates(editor, item, editor.action);
  const replacer = now[0]?.replacedBecauseOf;
  if (replacer !== undefined) {
    const { label } = editor.pack.item(replacer);
    note.append(`With “${label}” on, something else is drawn in place of “${item.label}”.`);
    return;
  }
  if (!now[0] || now.some(isDrawn)) return;
  note.append(withLabels(now[0].message, editor.pack));
  const action = editor.pack.actions.find(({ name }) =>
    fates(editor, item, name).some(isDrawn),
  )?.name;
  if (action === undefined) return;
  const onclick = () => {
    editor.pose({ action });
    // The button has gone, and the focus would go with it.
    document.querySelector<HTMLElement>("#items :checked")?.focus();
  };
  note.append(make("button", { onclick }, `See it in ${action}`));
}

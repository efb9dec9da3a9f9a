// The Open dialog, and dropping on the page.

import { find } from "./dom.js";
import { chosenFiles, droppedFiles, type Given } from "./given-files.js";

export interface Opener {
  url(url: string): void;
  files(files: Promise<Given>): void;
}

/** Has a button open a picker, and hands on what is chosen. */
function pickWith(button: string, id: string, use: (files: Given) => void): void {
  const picker = find("input", id);
  find("button", button).onclick = () => {
    picker.click();
  };
  picker.onchange = () => {
    use(chosenFiles(picker.files));
    // Or choosing the same again, after editing it, would be no change.
    picker.value = "";
  };
}

/** No picker takes a file and a folder at once, so they are chosen in turn, in either order. */
function listenForBoth(open: Opener): void {
  const parts = ["manifest", "art"];
  const chosen = new Map<string, Given>();
  // A half that stayed would be joined to the next pack's other half, or be read after an edit.
  const forget = () => {
    chosen.clear();
    for (const part of parts) find("output", `chosen-${part}`).value = "";
  };
  find("dialog", "open").addEventListener("close", forget);
  for (const part of parts) {
    pickWith(`choose-${part}`, `${part}-picker`, (files) => {
      chosen.set(part, files);
      find("output", `chosen-${part}`).value = files[0]?.[0].split("/")[0] ?? "";
      if (chosen.size < parts.length) return;
      open.files(Promise.resolve([...chosen.values()].flat()));
      forget();
    });
  }
}

export function listenForPacks(open: Opener): void {
  find("button", "show-open").onclick = () => {
    find("dialog", "open").showModal();
  };
  find("form", "url-form").onsubmit = (event) => {
    event.preventDefault();
    open.url(find("input", "url").value.trim());
  };
  const openAll = (files: Given) => {
    open.files(Promise.resolve(files));
  };
  pickWith("choose-folder", "folder-picker", openAll);
  pickWith("choose-files", "file-picker", openAll);
  listenForBoth(open);

  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => {
    document.body.classList.remove("dropping");
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    open.files(droppedFiles(event.dataTransfer));
  });
}

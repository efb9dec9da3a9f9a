// The Open dialog, and dropping on the page.

import { find } from "./dom.js";
import { chosenFiles, droppedFiles, type Files } from "./sources.js";

export interface Opener {
  url(url: string): void;
  files(files: Promise<Files>): void;
}

export function listenForPacks(open: Opener): void {
  find("button", "show-open").onclick = () => {
    find("dialog", "open").showModal();
  };
  find("form", "url-form").onsubmit = (event) => {
    event.preventDefault();
    open.url(find("input", "url").value.trim());
  };
  for (const [button, id] of [
    ["choose-folder", "folder-picker"],
    ["choose-files", "file-picker"],
  ] as const) {
    const picker = find("input", id);
    find("button", button).onclick = () => {
      picker.click();
    };
    picker.onchange = () => {
      open.files(Promise.resolve(chosenFiles(picker.files)));
      // Or choosing the same again, after editing it, would be no change.
      picker.value = "";
    };
  }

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

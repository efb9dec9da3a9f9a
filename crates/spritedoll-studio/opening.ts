// The Open dialog, and dropping on the page.

import { find } from "./dom.js";
import { chosenFiles, droppedFiles } from "./given-files.js";
import type { Files } from "./sources.js";

export interface Opener {
  url(url: string): void;
  files(files: Promise<Files>): void;
}

/** Has a button open a picker, and hands on what is chosen. */
function pickWith(button: string, id: string, use: (files: Files) => void): void {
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
  const chosen = new Map<string, Files>();
  for (const part of ["manifest", "art"]) {
    pickWith(`choose-${part}`, `${part}-picker`, (files) => {
      chosen.set(part, files);
      find("output", `chosen-${part}`).value = files[0]?.[0].split("/")[0] ?? "";
      if (chosen.size === 2) open.files(Promise.resolve([...chosen.values()].flat()));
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
  const openAll = (files: Files) => {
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

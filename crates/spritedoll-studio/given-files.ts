// The files that the user gives, by a picker or by dropping them.

export type Given = readonly (readonly [path: string, file: Blob])[];

/** Folders such as `.git` can outweigh the pack, and are never part of it. */
function isHidden(name: string): boolean {
  return name.startsWith(".");
}

export function chosenFiles(list: FileList | null): Given {
  return Array.from(
    list ?? [],
    (file) => [file.webkitRelativePath || file.name, file] as const,
  ).filter(([path]) => !path.split("/").slice(1).some(isHidden));
}

/** Call it during the event, since the browser empties `transfer` afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<Given> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  );
  return entries.length > 0 ? filesUnder(entries) : chosenFiles(transfer.files);
}

async function filesUnder(entries: readonly FileSystemEntry[]): Promise<Given> {
  const lists = entries.map(async (entry): Promise<Given> => {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => {
        (entry as FileSystemFileEntry).file(resolve, reject);
      });
      return [[entry.fullPath.slice(1), file]];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const children: FileSystemEntry[] = [];
    // Each call gives only the next hundred or so.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => {
        reader.readEntries(resolve, reject);
      });
      if (batch.length === 0) return filesUnder(children);
      children.push(...batch.filter(({ name }) => !isHidden(name)));
    }
  });
  return (await Promise.all(lists)).flat();
}

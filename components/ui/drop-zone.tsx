"use client";

import clsx from "clsx";
import { FileUp } from "lucide-react";
import { type ChangeEvent, type DragEvent, type ReactNode, useRef, useState } from "react";
import { Button } from "./button";
import { toast } from "./toast";

/** `path` is relative to what was dropped or chosen, folders included. */
export type ChosenFile = { file: File; path: string };

async function filesUnder(roots: FileSystemEntry[]): Promise<ChosenFile[]> {
  const found: ChosenFile[] = [];
  const entries = [...roots];
  for (const entry of entries) {
    if (entry.isFile) {
      const file = await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail));
      found.push({ file, path: entry.fullPath.slice(1) });
      continue;
    }
    // A reader gives a folder's entries a hundred at a time.
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
      if (batch.length === 0) break;
      entries.push(...batch);
    }
  }
  return found;
}

function named(files: FileList | null): ChosenFile[] {
  return [...(files ?? [])].map((file) => ({ file, path: file.webkitRelativePath || file.name }));
}

type Props = {
  title: string;
  hint?: ReactNode;
  accept?: string;
  /** Takes several files, and folders. */
  multiple?: boolean;
  disabledReason?: string | false | null;
  onFiles: (files: ChosenFile[]) => void;
};

export function DropZone({ title, hint, accept, multiple, disabledReason, onFiles }: Props): ReactNode {
  const [over, setOver] = useState(false);
  const filePicker = useRef<HTMLInputElement>(null);
  const folderPicker = useRef<HTMLInputElement>(null);

  async function drop(event: DragEvent): Promise<void> {
    event.preventDefault();
    setOver(false);
    if (disabledReason) return toast(disabledReason);
    const entries = [...event.dataTransfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    const files = entries.length ? await filesUnder(entries).catch(() => []) : named(event.dataTransfer.files);
    if (files.length === 0) return toast("No file could be read from what was dropped.");
    if (files.length > 1 && !multiple) return toast("Drop one file at a time.");
    onFiles(files);
  }

  function pick({ target }: ChangeEvent<HTMLInputElement>): void {
    const files = named(target.files);
    target.value = "";
    if (files.length) onFiles(files);
  }

  return (
    <div
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
      className={clsx(
        "flex flex-col items-center gap-1 rounded-lg border border-dashed px-6 text-center",
        multiple ? "py-10" : "py-5",
        over ? "border-accent bg-accent-soft" : "border-control bg-sunken",
      )}
    >
      <FileUp aria-hidden className="mb-1 size-5 text-muted" />
      <p className="font-medium">{title}</p>
      {hint && <p className="max-w-md text-muted">{hint}</p>}
      <div className="mt-3 flex flex-wrap justify-center gap-2">
        <Button disabledReason={disabledReason} onClick={() => filePicker.current?.click()}>
          {multiple ? "Choose files" : "Choose a file"}
        </Button>
        {multiple && (
          <Button disabledReason={disabledReason} onClick={() => folderPicker.current?.click()}>
            Choose a folder
          </Button>
        )}
      </div>
      <input ref={filePicker} hidden type="file" accept={accept} multiple={multiple} onChange={pick} />
      {multiple && <input ref={folderPicker} hidden type="file" {...{ webkitdirectory: "" }} onChange={pick} />}
    </div>
  );
}

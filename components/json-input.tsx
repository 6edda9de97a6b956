"use client";

import clsx from "clsx";
import { FileUp } from "lucide-react";
import { type DragEvent, type ReactNode, useRef, useState } from "react";
import { readUpload } from "@/lib/importers/reading/checked-document";
import { Button } from "./ui/button";
import { Field, Textarea } from "./ui/field";
import { Notice } from "./ui/notice";

type Props = {
  label: string;
  value: string;
  onChange: (text: string) => void;
  error?: string;
  rows?: number;
  placeholder?: string;
};

export const showJson = (value: unknown): string => JSON.stringify(value, null, 2);

/** JSON that is typed, pasted, dropped or chosen. A file that cannot be read leaves the text as it was. */
export function JsonInput({ label, value, onChange, error, rows = 16, placeholder }: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const [unread, setUnread] = useState<{ message: string; over: string }>();

  async function open(files: File[]): Promise<void> {
    const [file] = files;
    if (!file) return;
    const refuse = (message: string): void => setUnread({ message, over: value });
    if (files.length > 1) return refuse("Drop one file at a time.");
    const reading = await readUpload(file, file.name).catch(() => null);
    if (!reading?.ok)
      return refuse(reading?.message ?? `${file.name}: it cannot be read. Choose a file, not a folder.`);
    try {
      onChange(showJson(reading.value));
      setUnread(undefined);
    } catch {
      refuse(`${file.name}: it is nested too deep.`);
    }
  }

  function drag(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(event.type === "dragover");
    if (event.type === "drop") void open([...event.dataTransfer.files]);
  }

  return (
    <div className="flex min-w-0 flex-col gap-2" onDragOver={drag} onDragLeave={drag} onDrop={drag}>
      <Field label={label} error={error}>
        <Textarea
          rows={rows}
          spellCheck={false}
          placeholder={placeholder}
          className={clsx("font-mono text-xs/5 max-lg:h-48", over && "outline-2 outline-accent outline-dashed")}
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
      {unread?.over === value && <Notice tone="danger">{unread.message}</Notice>}
      <div className="flex items-center gap-2 text-xs text-faint">
        <Button size="sm" onClick={() => picker.current?.click()}>
          <FileUp aria-hidden /> Open a file
        </Button>
        or drop one here
      </div>
      <input
        ref={picker}
        hidden
        type="file"
        onChange={({ target }) => {
          void open([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </div>
  );
}

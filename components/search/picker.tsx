import { Command } from "cmdk";
import { Search } from "lucide-react";
import { Dialog } from "radix-ui";
import { useRef, useState, type ReactNode } from "react";

type Props = {
  label: string;
  placeholder: string;
  text: string;
  onText(text: string): void;
  onClose(): void;
  /** What to say under the choices: that there are none, or that they are loading. */
  status?: ReactNode;
  /** By heading. */
  groups: Record<string, Choice[]>;
};

/** A dialog of choices under a search box. Whoever fills it does the filtering. */
export function Picker({ label, placeholder, text, onText, onClose, status, groups }: Props): ReactNode {
  const opener = useRef<Element | null>(null);
  // The first choice is the one that Enter takes, also when it arrives late, until the person moves to another.
  const first = encodeURIComponent(Object.values(groups).flat()[0]?.key ?? "");
  const [moved, setMoved] = useState({ first, to: first });
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="fixed inset-0 z-50 flex items-start justify-center bg-scrim p-3 sm:pt-[12vh]">
          <Dialog.Content
            aria-describedby={undefined}
            onOpenAutoFocus={() => (opener.current = document.activeElement)}
            onCloseAutoFocus={() => {
              const nowhere = document.activeElement === document.body;
              if (nowhere && opener.current instanceof HTMLElement) opener.current.focus({ preventScroll: true });
            }}
            className="w-full max-w-xl min-w-0 animate-appear overflow-hidden rounded-xl border bg-raised shadow-float outline-none"
          >
            <Dialog.Title className="sr-only">{label}</Dialog.Title>
            <Command
              label={label}
              value={moved.first === first ? moved.to : first}
              onValueChange={(to) => setMoved({ first, to })}
              shouldFilter={false}
              loop
              vimBindings={false}
            >
              <div className="flex items-center gap-2.5 border-b px-4">
                <Search aria-hidden className="size-4 text-faint" />
                <Command.Input
                  value={text}
                  onValueChange={onText}
                  placeholder={placeholder}
                  maxLength={200}
                  className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-faint"
                />
              </div>
              <Command.List label="Choices" className="max-h-[min(26rem,60dvh)] scroll-py-2 overflow-y-auto px-1.5">
                {Object.entries(groups).map(([heading, choices]) => (
                  <ChoiceList key={heading} heading={heading} choices={choices} />
                ))}
              </Command.List>
              <div role="status" className="px-4 text-muted not-empty:py-4">
                {status}
              </div>
            </Command>
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

export type Choice = { key: string; icon: ReactNode; label: string; hint?: string; choose(): void };

function ChoiceList({ heading, choices }: { heading: string; choices: Choice[] }): ReactNode {
  if (choices.length === 0) return null;
  return (
    <Command.Group
      heading={heading}
      className="py-1.5 **:[[cmdk-group-heading]]:px-2.5 **:[[cmdk-group-heading]]:py-1 **:[[cmdk-group-heading]]:text-xs **:[[cmdk-group-heading]]:text-faint"
    >
      {choices.map(({ key, icon, label, hint, choose }) => (
        <Command.Item
          key={key}
          value={encodeURIComponent(key)}
          onSelect={choose}
          className="flex cursor-pointer items-center gap-2.5 rounded-md px-2.5 py-2 aria-selected:bg-hover [&_svg]:size-4 [&_svg]:shrink-0 [&_svg]:text-muted"
        >
          {icon}
          <span className="min-w-0 flex-1 truncate">{label}</span>
          {hint && <span className="max-w-[45%] truncate text-xs text-muted">{hint}</span>}
        </Command.Item>
      ))}
    </Command.Group>
  );
}

/** Whether every word that was typed is somewhere in the text. */
export function matches(typed: string, text: string): boolean {
  return typed
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));
}
